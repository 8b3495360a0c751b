import { posix } from "node:path";
import type { DraftReport } from "../../model/draft.ts";
import { archivePages } from "../../repo/archive.ts";
import type { DiskRepository } from "../../repo/open.ts";
import { specText } from "../../spec/spec-text.ts";
import type { ShopDraft } from "../../suggest/shop/draft-shop.ts";
import { nothingFound } from "../../suggest/shop/draft-shop.ts";
import type { FoundPages } from "../../suggest/shop/found.ts";

const EDITOR_SCHEMA = "meta/spec.schema.json";

/** Writes the spec and its fixtures. The caller adds what lint says of the new file to the report. */
export function writeDraft(repository: DiskRepository, name: string, draft: ShopDraft, found: FoundPages): DraftReport {
  const unused = [...found.failed, ...draft.unused];
  if (draft.fields.length === 0) throw nothingFound(name, draft, unused, repository.fixtureFolder(name));
  const file = posix.join(repository.folders.schemas, `${name}.yml`);
  const hasSchema = repository.tree.read(posix.join(repository.folders.schemas, EDITOR_SCHEMA));
  const hint = hasSchema ? `# yaml-language-server: $schema=${EDITOR_SCHEMA}\n` : "";
  repository.tree.write(file, hint + specText(draft.file));

  const toArchive = [...draft.readings]
    .filter(([one]) => found.pages.includes(one))
    .map(([one, expected]) => ({ page: one.page.input, expected }));
  const { fields, samples, missing, failing } = draft;
  return {
    name,
    file,
    pages: draft.readings.size,
    archived: archivePages(repository, name, toArchive),
    locale: draft.file.locale,
    catalogue: found.catalogue,
    fields,
    samples,
    missing,
    unused,
    failing,
    diagnostics: draft.diagnostics.map((diagnostic) => ({ ...diagnostic, file })),
  };
}
