import { posix } from "node:path";
import { groupBy } from "../model/collections.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { suggestChoice } from "../model/spelling.ts";
import { quote } from "../model/text.ts";
import { EXPECTED_EXTENSION, filesUnder, PAGE_EXTENSION } from "./fixtures.ts";
import type { Repository } from "./repository.ts";

const MISNAMED: [name: RegExp, help: string][] = [
  [/\.(ya?ml(\.txt)?|expected(\.json|\.txt)?)$/i, "name it `<page>.expected.yml`, or move it elsewhere"],
  [/\.(mht|mhtml|webarchive)$/i, 'save the page as "HTML only", or use `sitespec capture`'],
  [/\.(xhtml|shtml|php|aspx?|jsp|html?\.txt)$/i, "name it `<page>.html`"],
];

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

/** Pages that would not be replayed, and assertions that would go unchecked or be held against the wrong page. */
export function strayFixtureFiles(repository: Repository, name: string): Diagnostic[] {
  const folder = repository.fixtureFolder(name);
  const files = filesUnder(repository.tree, folder);
  const pages = groupBy(
    files.filter((file) => PAGE_EXTENSION.test(file)),
    (file) => file.replace(PAGE_EXTENSION, ""),
  );
  const expectedFiles = groupBy(
    files.filter((file) => EXPECTED_EXTENSION.test(file)),
    (file) => file.replace(EXPECTED_EXTENSION, ""),
  );
  const error = (code: string, file: string, message: string, help: string): Diagnostic => ({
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
    ...files.flatMap((file) => {
      const [, help] = (!EXPECTED_EXTENSION.test(file) && MISNAMED.find(([name]) => name.test(file))) || [];
      return help
        ? [error("misnamed-fixture", file, `${quote(file)} is neither a page nor an expected file`, help)]
        : [];
    }),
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
