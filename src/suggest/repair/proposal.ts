// What a repair may learn from, and what is reported where it would do harm.

import { sha256 } from "../../model/canonical.ts";
import { SitespecError } from "../../model/diagnostic.ts";
import type { PageInput } from "../../model/page.ts";
import type { Abstention } from "../../model/repair.ts";
import { compareText, quote } from "../../model/text.ts";
import { Page } from "../../page/page.ts";
import { isReadByPlugin, type Spec } from "../../spec/spec.ts";
import type { ExamplePage } from "../example.ts";
import type { RepairChange } from "./change.ts";

/** A page that the monitor kept, already redacted. `listing` marks one that `source.follow` is for. */
export type LivePage = PageInput & { listing?: boolean };

/** The fixtures, and then each live page whose bytes are new, in an order that does not depend on which reply came first. */
export function withLivePages(fixtures: ExamplePage[], live: LivePage[]): ExamplePage[] {
  const known = new Set(fixtures.map(({ page }) => sha256(page.input.bytes)));
  const fresh = live
    .toSorted((a, b) => compareText(a.source, b.source))
    .filter(({ bytes }) => !known.has(sha256(bytes)) && known.add(sha256(bytes)))
    .map(({ listing, ...input }) => ({
      page: new Page(input),
      isLive: true,
      expected: { url: input.url, ...(listing && { listing }) },
    }));
  return [...fixtures, ...fresh];
}

/** A repair that harms any page is withheld whole. Each of its changes is reported as an abstention. */
export function withheld(changes: RepairChange[], reason: string): Abstention[] {
  return changes.map(({ repair: { part, strategy } }) => ({
    part,
    reason,
    candidates: strategy ? [{ strategy, values: [] }] : [],
  }));
}

export function harmTo({ name }: Spec, { page }: ExamplePage): string {
  return `the repair would change what ${quote(name)} reads on ${quote(page.input.source)}`;
}

export function refuseUnrepairable(spec: Spec, pages: ExamplePage[], fixtureFolder: string): void {
  const { name } = spec;
  if (isReadByPlugin(spec)) {
    throw new SitespecError({
      code: "plugin-not-repairable",
      message: `${quote(name)} is read by a plugin, and only rules can be repaired`,
      help: "mend the plugin, and run `sitespec test`",
    });
  }
  if (pages.length > 0) return;
  throw new SitespecError({
    code: "no-pages",
    message: `there are no fixtures in ${quote(fixtureFolder)}`,
    help: "archive the failing pages with `sitespec capture`, or add `--from-drift`",
  });
}
