import { writeFileSync } from "node:fs";
import { SITES } from "../git/state-layout.ts";
import { sha256 } from "../model/canonical.ts";
import { groupBy } from "../model/collections.ts";
import type { Evidence } from "../model/store.ts";
import type { Write } from "./folder.ts";
import { jsonLines, writeSealed } from "./sealed.ts";
import { evidenceFile } from "./site-reader.ts";
import type { SiteWriter } from "./site-writer.ts";

export const EVIDENCE_LIMITS = { pagesPerReason: 3, pageBytes: 3 * 1024 * 1024, days: 14 } as const;

export type EvidencePage = Omit<Evidence, "path"> & { bytes: Uint8Array };

/** Adds pages, and drops those that are now too many or too old. */
export function keepEvidence({ site }: SiteWriter, pages: EvidencePage[], now: string): void {
  const files: Record<string, Write> = {};
  const added = pages.map(({ bytes, ...page }): Evidence => {
    const name = `page-${sha256(page.url).slice(0, 12)}.${page.contentType?.includes("json") ? "json" : "html"}`;
    files[name] = (path) => writeFileSync(path, bytes);
    return { ...page, path: `${SITES}${site.name}/${name}` };
  });
  const before = site.evidence();
  const candidates = [...added, ...before.filter(({ path }) => !files[evidenceFile(path)])].filter(
    ({ at }) => Math.abs(Date.parse(now) - Date.parse(at)) <= EVIDENCE_LIMITS.days * 86_400_000,
  );
  const kindOf = ({ reason, listing }: Evidence): string => `${reason} ${listing}`;
  const byReason = groupBy(candidates, kindOf);
  const kept = candidates.filter((one) =>
    byReason.get(kindOf(one))?.slice(0, EVIDENCE_LIMITS.pagesPerReason).includes(one),
  );
  if (added.length === 0 && kept.length === before.length) return;
  for (const { path } of [...added, ...before])
    if (!kept.some((one) => one.path === path)) files[evidenceFile(path)] = null;
  files[site.fileName("evidence")] = kept.length > 0 ? (path) => writeSealed(path, {}, jsonLines(kept)) : null;
  site.folder.commit(files);
}
