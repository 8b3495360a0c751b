import { posix } from "node:path";
import { groupBy } from "../model/collections.ts";
import { type Diagnostic, SitespecError } from "../model/diagnostic.ts";
import type { ListedRow } from "../spec/source-plan.ts";
import { siteOf } from "../values/url.ts";
import type { FileTree } from "./tree.ts";
import { readSheet, type UnusableRow } from "./url-list.ts";

/** The team's own sheet. Many people edit it, so a row that is of no use costs only that row. */
export interface WatchList {
  /** Undefined where sitespec.yml names none. */
  path?: string;
  rows: ListedRow[];
  byOrigin: Map<string, ListedRow[]>;
  unusable: UnusableRow[];
  /** Why the file cannot be read at all. It then has no rows. */
  errors: Diagnostic[];
}

export function readWatchList(tree: FileTree, given: string | undefined): WatchList {
  const path = given === undefined ? undefined : posix.normalize(given.replaceAll("\\", "/"));
  const empty: WatchList = { path, rows: [], byOrigin: new Map(), unusable: [], errors: [] };
  if (path === undefined) return empty;
  try {
    const { rows, unusable } = readSheet(tree, path, "`watchlist`");
    return { ...empty, rows, unusable, byOrigin: groupBy(rows, ({ url }) => new URL(url).origin) };
  } catch (error) {
    if (!(error instanceof SitespecError)) throw error;
    return { ...empty, errors: error.diagnostics.map((problem) => ({ file: path, ...problem })) };
  }
}

/** Taking an unreadable sheet for an empty one would mark every product as missing. */
export function requireReadable({ errors }: WatchList): void {
  if (errors.length > 0) throw new SitespecError(errors);
}

/** By the `site` that a spec for them would have, in the sheet's order. */
export function rowsByHost<Row extends ListedRow>(rows: Row[]): Map<string, [Row, ...Row[]]> {
  return groupBy(rows, ({ url }) => siteOf(new URL(url).host));
}
