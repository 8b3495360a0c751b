import { type Diagnostic, SitespecError } from "../model/diagnostic.ts";
import type { Fixture } from "../model/fixture.ts";
import { LIMITS } from "../model/limits.ts";
import type { PageInput } from "../model/page.ts";
import { compareText } from "../model/text.ts";
import type { Expected } from "../spec/expected-format.ts";
import { parseExpected } from "../spec/parse.ts";
import type { YamlFile } from "../spec/yaml-file.ts";
import { readPageFile, unpackPage } from "./page-file.ts";
import { readTextFile } from "./text-file.ts";
import type { FileTree } from "./tree.ts";

export interface Expectation {
  /** Empty where there is no file, or it has errors. */
  expected: Expected;
  file?: YamlFile;
  diagnostics: Diagnostic[];
}

export const PAGE_EXTENSION = /\.(html?|json)(\.gz)?$/i;
export const EXPECTED_EXTENSION = /\.expected\.ya?ml$/i;
/** How browsers, in their languages, end the name of the folder that "Save as" writes beside a page. */
const SAVED_ASSETS =
  /[._-](files?|Dateien|fichiers|bestanden|archivos|arquivos|ficheiros|filer|tiedostot|pliki|soubory|elemei|dosyalar)$/;

export function listFixtures(tree: FileTree, folder: string): Fixture[] {
  const files = filesUnder(tree, folder);
  const expected = new Map(
    files.filter((name) => EXPECTED_EXTENSION.test(name)).map((name) => [name.replace(EXPECTED_EXTENSION, ""), name]),
  );
  return files
    .filter((name) => PAGE_EXTENSION.test(name))
    .map((name) => {
      const stem = name.replace(PAGE_EXTENSION, "");
      const expectedName = expected.get(stem) ?? `${stem}.expected.yml`;
      return {
        name,
        path: `${folder}/${name}`,
        expectedPath: `${folder}/${expectedName}`,
        hasExpected: expected.has(stem),
      };
    });
}

/** Sorted paths within `folder`. The `<page>_files` folder that a browser's "Save as" writes beside a page is left out. */
export function filesUnder(tree: FileTree, folder: string): string[] {
  const entries = tree.list(folder).filter(({ name }) => !name.startsWith("."));
  const files = entries.filter(({ isFolder }) => !isFolder).map(({ name }) => name);
  const holdsAssets = (name: string): boolean => {
    const stem = name.replace(SAVED_ASSETS, "");
    return (
      stem !== name && (files.includes(`${stem}.html`) || files.includes(`${stem}.htm`) || name.endsWith("_files"))
    );
  };
  const nested = entries
    .filter(({ name, isFolder }) => isFolder && !holdsAssets(name))
    .flatMap(({ name }) => filesUnder(tree, `${folder}/${name}`).map((file) => `${name}/${file}`));
  return [...files, ...nested].sort(compareText);
}

export function readExpectation(tree: FileTree, fixture: Fixture): Expectation {
  if (!fixture.hasExpected) return { expected: {}, diagnostics: [] };
  try {
    const {
      value = {},
      file,
      diagnostics,
    } = parseExpected(fixture.expectedPath, readTextFile(tree, fixture.expectedPath, LIMITS.pageBytes) ?? "");
    return { expected: value, file, diagnostics };
  } catch (error) {
    if (!(error instanceof SitespecError)) throw error;
    return { expected: {}, diagnostics: error.diagnostics };
  }
}

export function describeFixture(fixture: Fixture, expected: Expected): Omit<PageInput, "bytes"> {
  const { url, content_type: contentType, next } = expected;
  // A fixture has no headers, so its expected file stands in for the one that names the next page.
  return { source: fixture.name, url, contentType, ...(next && { nextLink: URL.parse(next, url)?.href ?? next }) };
}

export function readFixture(tree: FileTree, fixture: Fixture, expected: Expected, scratch?: Buffer): PageInput {
  const onDisk = tree.diskPath(fixture.path);
  const bytes = onDisk
    ? readPageFile(onDisk, fixture.path, scratch)
    : unpackPage(tree.read(fixture.path) ?? Buffer.alloc(0), fixture.path);
  return { ...describeFixture(fixture, expected), bytes };
}
