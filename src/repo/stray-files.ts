import { posix } from "node:path";
import { groupBy } from "../model/collections.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import type { DiagnosticCode } from "../model/diagnostic-code.ts";
import { suggestChoice } from "../model/spelling.ts";
import { quote } from "../model/text.ts";
import { EXPECTED_EXTENSION, filesUnder, PAGE_EXTENSION } from "./fixtures.ts";
import { type Repository, specNameOf } from "./repository.ts";

const ALMOST_EXPECTED = /(\.ex\w+)?\.ya?ml(\.txt)?$|\.expected(\.json|\.txt)?$/i;
const ALMOST_PAGE = /\.(mht|mhtml|webarchive|xhtml|shtml|php|aspx?|jsp|html?\.txt)$/i;
const LIKE_A_SPEC = /(^|[{,])\s*"?(site|extends)"?\s*:/m;

/** Folders of fixtures that no spec would replay. */
export function fixturesWithoutSpec(repository: Repository): (Diagnostic & { file: string })[] {
  const { tree, folders, specFiles } = repository;
  return tree
    .list(folders.fixtures)
    .filter(({ name, isFolder }) => isFolder && !specFiles.has(name.normalize("NFC")))
    .filter(({ name }) =>
      filesUnder(tree, posix.join(folders.fixtures, name)).some((file) => PAGE_EXTENSION.test(file)),
    )
    .map(({ name }) => ({
      code: "fixtures-without-spec",
      severity: "error",
      message: `there is no spec for the fixtures of ${quote(name)}`,
      help: `add the spec, or rename or delete the folder; ${suggestChoice(name, repository.names)}`,
      file: posix.join(folders.fixtures, name),
    }));
}

/** Only the files directly in the folder of specs are read. */
export function specsInSubfolders({ tree, folders }: Repository): (Diagnostic & { file: string })[] {
  if (folders.schemas === ".") return [];
  const isSpec = (file: string): boolean => {
    const isText = specNameOf(posix.basename(file)) !== undefined && !file.startsWith(`${folders.fixtures}/`);
    return isText && LIKE_A_SPEC.test(String(tree.read(file)));
  };
  return filesUnder(tree, folders.schemas)
    .filter((file) => file.includes("/") && !file.startsWith("meta/"))
    .map((file) => posix.join(folders.schemas, file))
    .filter(isSpec)
    .map((file) => ({
      code: "spec-in-subfolder",
      severity: "warning",
      message: `${quote(file)} is in a subfolder, so it is neither checked nor monitored`,
      help: `move it to ${quote(folders.schemas)}; to pause a spec, give it \`disabled\``,
      file,
    }));
}

/** Pages that would not be replayed, and assertions that would go unchecked or be held against the wrong page. */
export function strayFixtureFiles(repository: Repository, name: string): Diagnostic[] {
  const folder = repository.fixtureFolder(name);
  const files = filesUnder(repository.tree, folder);
  // A link to a folder is listed as a file, and its pages would be passed over: this refuses it.
  for (const file of files) if (!file.includes(".")) repository.tree.diskPath(`${folder}/${file}`);
  const pages = groupBy(
    files.filter((file) => PAGE_EXTENSION.test(file)),
    (file) => file.replace(PAGE_EXTENSION, ""),
  );
  const expectedFiles = groupBy(
    files.filter((file) => EXPECTED_EXTENSION.test(file)),
    (file) => file.replace(EXPECTED_EXTENSION, ""),
  );
  const error = (code: DiagnosticCode, file: string, message: string, help: string): Diagnostic => ({
    code,
    severity: "error",
    message,
    help,
    file: `${folder}/${file}`,
  });
  const twins = [...pages.values(), ...expectedFiles.values()].filter(({ length }) => length > 1);
  return [
    ...twins.map((group) =>
      error(
        "duplicate-fixture",
        group[0],
        `${group.map((file) => quote(file)).join(" and ")} share one name`,
        "rename or delete one",
      ),
    ),
    ...files
      .filter(
        (file) =>
          ALMOST_EXPECTED.test(file) && !EXPECTED_EXTENSION.test(file) && pages.has(file.replace(ALMOST_EXPECTED, "")),
      )
      .map((file) =>
        error(
          "misnamed-fixture",
          file,
          `${quote(file)} is not read as an expected file`,
          "name it `<page>.expected.yml`",
        ),
      ),
    ...files
      .filter((file) => ALMOST_PAGE.test(file))
      .map((file) =>
        error(
          "misnamed-fixture",
          file,
          `${quote(file)} is not read as a page`,
          'save it as "HTML only", and name it `<page>.html`',
        ),
      ),
    ...[...expectedFiles]
      .filter(([stem]) => !pages.has(stem))
      .map(([stem, [file]]) =>
        error(
          "expected-without-page",
          file,
          `there is no page ${quote(`${stem}.html`)} for this expected file`,
          "name it `<page>.expected.yml`, without the page's extension, or delete it",
        ),
      ),
  ];
}
