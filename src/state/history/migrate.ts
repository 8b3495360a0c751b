import type { Publication, SiteState } from "../../model/store.ts";
import { snapshotOf } from "../../release/changes.ts";
import { PendingCommit } from "../draft.ts";
import { contentsOf, type FormatOneContents, type SiteContents } from "../manifest.ts";
import type { SiteReader } from "../site-reader.ts";
import { linesOf } from "./entries.ts";
import { type Converted, convertFormatOne, formatOneLog } from "./format-1.ts";

/** What the site file says, after turning a site of format 1 into one of format 2 in one commit. Needs its lock. */
export function migrate(site: SiteReader): SiteContents {
  const manifest = site.manifest();
  if ("history" in manifest) return contentsOf(manifest) as SiteContents;
  return commitConverted(new PendingCommit(site), manifest, convertFormatOne(site, manifest), site.publication());
}

/** `publication` is absent where there is none, or where the records have been rebuilt. */
export function commitConverted(
  draft: PendingCommit,
  manifest: SiteState & FormatOneContents,
  converted: Converted,
  publication: Publication | undefined,
): SiteContents {
  const { index, read, base, records } = converted;
  for (const kind of [...formatOneLog(manifest), "previous" as const]) draft.sealed(kind, null);
  const files = index.files.map((file) => draft.log(read(file), file === index.files.at(-1)));
  const contents: SiteContents = { history: { ...index, files } };
  if (converted.publication) {
    contents.publication = publication ?? snapshotOf({ ...converted.publication, gonePages: [] }, records).publication;
    draft.records(
      "records",
      () => linesOf(records),
      (digest) => {
        contents.records = digest;
      },
    );
  }
  if (base)
    draft.records(
      "base",
      () => linesOf(base),
      (digest) => {
        contents.history.base = digest;
      },
    );
  draft.commit(contents, manifest);
  return contents;
}
