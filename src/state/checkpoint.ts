import { appendFileSync, closeSync, existsSync, mkdirSync, openSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../model/canonical.ts";
import type { SiteReport, Visit } from "../model/run.ts";
import { readLines } from "./sealed.ts";
import type { SiteWriter } from "./site-writer.ts";

interface Start {
  /** A digest of all that decides what the run fetches and reads. */
  key: string;
  at: string;
}

/** The pages of a run so far. */
export interface Checkpoint {
  /** When the first of them was asked for. */
  at: string;
  /** Why an earlier run was not resumed. */
  discarded?: SiteReport["checkpoint"]["discarded"];
  visits(): Iterable<Visit>;
  append(visit: Visit): void;
}

export function checkpointInMemory(at: string): Checkpoint {
  const visits: Visit[] = [];
  return { at, visits: () => visits, append: (visit) => void visits.push(visit) };
}

/**
 * An append-only file, one line a page. Each line has a checksum that covers its place in the sequence, and a line that
 * does not come next is skipped. So a torn or damaged line needs no repair: the run carries on from the page before it.
 */
export function openCheckpoint({ site }: SiteWriter, start: Start, maxAgeHours: number): Checkpoint {
  site.folder.settle();
  const path = join(site.folder.path, site.fileName("checkpoint"));
  const exists = existsSync(path);
  const [header, firstPage] = entries(path);
  const earlier: Start | undefined = header && JSON.parse(header);
  const discarded = exists ? whyNotResumed(earlier, start, maxAgeHours) : undefined;
  const resumed = !discarded && firstPage ? earlier : undefined;
  let length = 0;
  if (resumed) {
    for (const _entry of entries(path)) length++;
    appendFileSync(path, "\n");
  } else {
    rmSync(path, { force: true });
    mkdirSync(site.folder.path, { recursive: true });
  }
  const add = (entry: Start | Visit): void => appendFileSync(path, line(length++, JSON.stringify(entry)));
  return {
    at: (resumed ?? start).at,
    discarded,
    *visits() {
      const all = entries(path);
      all.next();
      for (const entry of all) yield JSON.parse(entry);
    },
    append(visit) {
      // A site that the deadline never let begin has nothing to resume, and must not date its next run.
      if (length === 0) add(start);
      add(visit);
    },
  };
}

function whyNotResumed(earlier: Start | undefined, start: Start, maxAgeHours: number): Checkpoint["discarded"] {
  if (!earlier) return "damaged";
  if (earlier.key !== start.key) return "spec_changed";
  const hours = (Date.parse(start.at) - Date.parse(earlier.at)) / 3_600_000;
  return Math.abs(hours) > maxAgeHours ? "stale" : undefined;
}

function prefix(position: number, json: string): string {
  return `["${sha256(position + json).slice(0, 12)}",`;
}

function line(position: number, json: string): string {
  return `${prefix(position, json)}${json}]\n`;
}

function* entries(path: string): Generator<string> {
  if (!existsSync(path)) return;
  const descriptor = openSync(path, "r");
  try {
    let position = 0;
    for (const text of readLines(descriptor)) {
      const json = text.slice(text.indexOf(",") + 1, -1);
      if (!text.startsWith(prefix(position, json))) continue;
      position++;
      yield json;
    }
  } finally {
    closeSync(descriptor);
  }
}
