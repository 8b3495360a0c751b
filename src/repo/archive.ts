import type { PageInput } from "../model/page.ts";
import type { Expected } from "../spec/expected-format.ts";
import { expectedText } from "../spec/expected-text.ts";
import { fixtureStem } from "../spec/fixture-name.ts";
import { EXPECTED_EXTENSION, filesUnder, PAGE_EXTENSION } from "./fixtures.ts";
import type { DiskRepository } from "./open.ts";
import type { Repository } from "./repository.ts";

export interface PageToArchive {
  /** Already redacted. */
  page: PageInput;
  /** What its expected file asserts, besides the page's URL and content type. */
  expected?: Expected;
}

export interface PlannedFixture {
  name: string;
  /** The page and its expected file, by path from the repository's root. */
  files: Record<string, Uint8Array | string>;
}

/** Names new fixtures after their URLs, clear of every file that is there. It writes nothing. */
export function planFixtures(repository: Repository, specName: string, pages: PageToArchive[]): PlannedFixture[] {
  const folder = repository.fixtureFolder(specName);
  // Lower case, since Windows and macOS would treat `A.html` and `a.html` as one file.
  const taken = new Set(
    filesUnder(repository.tree, folder).map((file) =>
      file.replace(EXPECTED_EXTENSION, "").replace(PAGE_EXTENSION, "").toLowerCase(),
    ),
  );
  return pages.map(({ page, expected }) => {
    const wanted = fixtureStem(page);
    let stem = wanted;
    for (let copy = 2; taken.has(stem); copy++) stem = `${wanted}-${copy}`;
    taken.add(stem);
    const name = `${stem}.${/json/i.test(page.contentType ?? "") ? "json" : "html"}`;
    const text = expectedText({ url: page.url, content_type: page.contentType, ...expected });
    return { name, files: { [`${folder}/${name}`]: page.bytes, [`${folder}/${stem}.expected.yml`]: text } };
  });
}

/** Adds pages to a spec's fixtures, and returns their names. Nothing that is there is touched. */
export function archivePages(repository: DiskRepository, specName: string, pages: PageToArchive[]): string[] {
  const planned = planFixtures(repository, specName, pages);
  for (const [path, content] of planned.flatMap(({ files }) => Object.entries(files)))
    repository.tree.write(path, content);
  return planned.map(({ name }) => name);
}
