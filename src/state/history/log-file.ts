// One file of a site's history. A step is a line with an object, and each record that it moved a line with a list:
//
//   {"number":7,"at":"…","cause":"published","runId":"…","publication":{…},"paths":[["data","price"],…],"values":[…]}
//   ["Xq3n0Zk1Tb8","changed",[0,"19.99","17.99",1,"$19.99","$17.99",2,[4],[9]],[3,"63ef7a86c75fd5e7"]]
//
// The list has the record's key; the kind of change; each difference as path, old value and new value, so that the
// step can be redone and undone; and, as path and value, what else the change says. Paths and most texts stand once
// in a file, and are named by number. A record that comes or goes is written as its differences from a template.
import type { HistoryStep, PastPublication } from "../../model/history.ts";
import type { Change, ChangeKind, Publication, StoredRecord } from "../../model/store.ts";
import { differences } from "../../release/changes.ts";
import type { Entry } from "./entries.ts";
import { diff, type Path, withValue } from "./patch.ts";
import { type ReadingsDelta, readingsDelta, readingsFrom } from "./readings-delta.ts";
import { keyOf, type RecordSet } from "./record-set.ts";
import { Table } from "./table.ts";

/** Amounts, codes and fingerprints seldom come again. All other text does, or is long, and goes among the values. */
const INLINE = /^(?=.*\d).{1,16}$/;

/** `[]` is an absent key, and `[n]` the file's n-th value. */
type Cell = string | number | boolean | null | [] | [number];
type Move = Cell[] | { added: Cell[] } | { removed: Cell[] };
type EntryLine = [key: string, kind: ChangeKind | null, move: Move, more?: Cell[]];

const CELL = String.raw`"(?:[^"\\]|\\.)*"|\[\d*\]|[^,\]]+`;
/** A move's next path and old value. For charts, this is five times as fast as parsing the whole line. */
const DIFFERENCE = new RegExp(String.raw`(\d+),(${CELL}),(?:${CELL}),?`, "y");

interface StepLine extends HistoryStep {
  /** The keys that changed; null for one that went. `readings` is a `ReadingsDelta`. */
  publication?: Record<string, unknown>;
  paths?: Path[];
  values?: unknown[];
  template?: StoredRecord;
}

export interface LogHeader {
  /** What stood before the file's first step. */
  publication?: PastPublication;
  /** Why the latest run before it was blocked, if it was. */
  blocked?: string;
}

export interface LoggedStep extends LogHeader {
  step: HistoryStep;
  /** One for each record that it moved. */
  lines: string[];
}

export class LogFile {
  readonly header: LogHeader;
  readonly lines: string[] = [];
  readonly steps: LoggedStep[] = [];
  readonly #paths = new Table<Path>();
  readonly #values = new Table<unknown>();
  #template?: StoredRecord;

  constructor({ publication, blocked }: LogHeader, lines: Iterable<string> = []) {
    this.header = { publication, blocked };
    for (const line of lines) this.#take(line);
  }

  /** What stands after its last step. */
  get end(): LogHeader {
    return this.steps.at(-1) ?? this.header;
  }

  /** `publication` is given where the step publishes. */
  add(step: HistoryStep, publication: Publication | PastPublication | undefined, entries: Entry[]): void {
    const {
      totals: _totals,
      gonePages: _gone,
      ...now
    }: Partial<Publication> = publication ?? this.end.publication ?? {};
    const hadTemplate = this.#template !== undefined;
    const lines = entries.map((entry) => this.#encode(entry, now as PastPublication));
    const changed = changedKeys({ ...this.end.publication }, now);
    if (changed?.readings && now.readings)
      changed.readings = readingsDelta(this.end.publication?.readings, now.readings);
    const line: StepLine = {
      ...step,
      publication: changed,
      paths: this.#paths.takeNew(),
      values: this.#values.takeNew(),
      template: hadTemplate ? undefined : this.#template,
    };
    this.#take(JSON.stringify(line));
    for (const entry of lines) if (entry) this.#take(JSON.stringify(entry));
  }

  /** Moves the records on by one step, and returns its changes. With `only`, a key, other records are passed over. */
  redo({ lines, publication }: LoggedStep, records: RecordSet, only?: string): Change[] {
    const changes: Change[] = [];
    for (const line of linesFor(lines, only)) {
      const [key, kind, move, more = []]: EntryLine = JSON.parse(line);
      const before = records.get(key);
      const after = this.#moved(before, move, "forward");
      records.set(key, after);
      if (kind) changes.push(this.#withPairs(usualChange(kind, before, after, publication), more));
    }
    return changes;
  }

  undo({ lines }: LoggedStep, records: RecordSet, only?: string): void {
    for (const line of linesFor(lines, only).toReversed()) {
      const [key, , move]: EntryLine = JSON.parse(line);
      records.set(key, this.#moved(records.get(key), move, "back"));
    }
  }

  /**
   * What stood at these paths before a step, by their place in the list, in the order of `undo`. A record that the step
   * removed is given whole, and one that it added has neither.
   */
  oldValues({ lines }: LoggedStep, paths: Path[]): { key: string; removed?: StoredRecord; values?: unknown[] }[] {
    const wanted = paths.map(String);
    const places = this.#paths.items.map((path) => wanted.indexOf(String(path)));
    const found = [];
    for (const line of lines.toReversed()) {
      // No key or kind has a bracket, so the first one begins the move.
      DIFFERENCE.lastIndex = line.indexOf("[", 1) + 1;
      const key = line.slice(2, line.indexOf('"', 2));
      if (line[DIFFERENCE.lastIndex - 2] !== ",") {
        found.push({ key, removed: this.#moved(undefined, (JSON.parse(line) as EntryLine)[2], "back") });
        continue;
      }
      let values: unknown[] | undefined;
      for (let match = DIFFERENCE.exec(line); match; match = DIFFERENCE.exec(line)) {
        const [place, old] = [places[Number(match[1])] as number, match[2] as string];
        if (place < 0) continue;
        values ??= new Array(paths.length);
        values[place] =
          old[0] === '"' && !old.includes("\\") ? old.slice(1, -1) : (this.#valueOf(JSON.parse(old)) ?? null);
      }
      if (values) found.push({ key, values });
    }
    return found;
  }

  #take(line: string): void {
    this.lines.push(line);
    if (line.startsWith("[")) {
      this.steps.at(-1)?.lines.push(line);
      return;
    }
    const { publication: changed, paths, values, template, ...step }: StepLine = JSON.parse(line);
    const before = this.end;
    if (changed?.readings)
      changed.readings = readingsFrom(before.publication?.readings, changed.readings as ReadingsDelta);
    const keys = Object.entries({ ...before.publication, ...changed }).filter(([, value]) => value !== null);
    const publication = changed ? (Object.fromEntries(keys) as unknown as PastPublication) : before.publication;
    const endsBlock = step.cause === "published" || (step.cause === "confirm" && step.runId !== undefined);
    const blocked = step.cause === "blocked" ? (step.reason ?? "") : endsBlock ? undefined : before.blocked;
    this.#paths.extend(paths);
    this.#values.extend(values);
    this.#template ??= template;
    this.steps.push({ step, publication, blocked, lines: [] });
  }

  #encode({ change, ...entry }: Entry, publication: PastPublication): EntryLine | undefined {
    const [before, after] = [logged(entry.before), logged(entry.after)];
    const move = this.#move(before, after);
    const key = keyOf((change ?? after ?? before)?.id as string);
    if (!change) return Array.isArray(move) && move.length === 0 ? undefined : [key, null, move];
    return [key, change.kind, move, this.#pairs(usualChange(change.kind, before, after, publication), change)];
  }

  #move(before: StoredRecord | undefined, after: StoredRecord | undefined): Move {
    if (before && !after) return { removed: this.#whole(before) };
    if (after && !before) return { added: this.#whole(after) };
    return diff(before, after).flatMap(({ path, from, to }) => [
      this.#paths.numberOf(path),
      this.#cell(from),
      this.#cell(to),
    ]);
  }

  #whole(record: StoredRecord): Cell[] {
    this.#template ??= record;
    return this.#pairs(this.#template, record);
  }

  #pairs(from: object, to: object): Cell[] {
    return diff(from, to).flatMap(({ path, to: value }) => [this.#paths.numberOf(path), this.#cell(value)]);
  }

  #cell(value: unknown): Cell {
    if (value === undefined) return [];
    const isShared = typeof value === "string" ? !INLINE.test(value) : typeof value === "object" && value !== null;
    return isShared ? [this.#values.numberOf(value)] : (value as Cell);
  }

  #moved(record: StoredRecord | undefined, move: Move, direction: "forward" | "back"): StoredRecord | undefined {
    if (Array.isArray(move)) {
      let moved = record;
      if (direction === "forward")
        for (let at = 0; at < move.length; at += 3) moved = this.#put(moved, move[at], move[at + 2]);
      else for (let at = move.length - 3; at >= 0; at -= 3) moved = this.#put(moved, move[at], move[at + 1]);
      return moved;
    }
    const [pairs, existsGoing] = "added" in move ? [move.added, "forward"] : [move.removed, "back"];
    return direction === existsGoing ? this.#withPairs(this.#template, pairs) : undefined;
  }

  #withPairs<Root>(root: Root, pairs: Cell[]): Root {
    let patched = root;
    for (let at = 0; at < pairs.length; at += 2) patched = this.#put(patched, pairs[at], pairs[at + 1]);
    return patched;
  }

  #put<Root>(root: Root, path: Cell | undefined, cell: Cell | undefined): Root {
    return withValue(root, this.#paths.items[path as number] as Path, this.#valueOf(cell));
  }

  #valueOf(cell: Cell | undefined): unknown {
    return Array.isArray(cell) ? this.#values.items[cell[0] ?? -1] : cell;
  }
}

/** `earlier` only helps to judge the next move, and would double each line. */
function logged(record: StoredRecord | undefined): StoredRecord | undefined {
  return record && { ...record, earlier: undefined };
}

/** What a change says where its line says nothing more. Stored lines rely on it, so it is part of the format. */
function usualChange(
  kind: ChangeKind,
  old: StoredRecord | undefined,
  after: StoredRecord | undefined,
  publication: PastPublication | undefined,
): Change {
  const record = after ?? old;
  if (!record || !publication) return { kind } as Change;
  const { id, url, status, data, provenance, reason, columns, held } = record;
  const { runId, at, version, parentVersion } = publication;
  const change = {
    id,
    kind,
    runId,
    at,
    version,
    parentVersion,
    url,
    status,
    data,
    provenance,
    reason,
    columns,
  } as Change;
  if (kind === "held" && held)
    return { ...change, page: held.page, held: { data: held.data, provenance: held.provenance } };
  if (kind === "new" || kind === "changed" || kind === "returned")
    change.page = { url: record.requested ?? url, fingerprint: "" };
  const before = old && differences(old.data, data);
  if (before) change.before = before;
  return change;
}

function changedKeys(before: Record<string, unknown>, after: Record<string, unknown>): StepLine["publication"] {
  const changed = Object.keys({ ...before, ...after }).filter(
    (key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  );
  return changed.length > 0 ? Object.fromEntries(changed.map((key) => [key, after[key] ?? null])) : undefined;
}

function linesFor(lines: string[], key: string | undefined): string[] {
  return key === undefined ? lines : lines.filter((line) => line.startsWith(key, 2));
}
