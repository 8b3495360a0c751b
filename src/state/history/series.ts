import type { Point } from "../../model/history.ts";
import type { Value } from "../../model/record.ts";
import type { RecordStatus, StoredRecord } from "../../model/store.ts";
import type { LogFile, LoggedStep } from "./log-file.ts";
import { keyOf } from "./record-set.ts";

interface Followed extends Omit<Point, "at"> {
  id: string;
  /** Newest first, and with repeats. */
  points: Point[];
}

/** Follows a few fields back through the log. It builds no records and no changes, which is most of a replay's cost. */
export class Series {
  readonly #fields: string[];
  readonly #paths: string[][];
  readonly #byKey = new Map<string, Followed>();

  /** `records` are those that stand after the last step. */
  constructor(fields: string[], records: Iterable<StoredRecord>) {
    this.#fields = fields;
    this.#paths = [...fields.map((field) => ["data", field]), ["status"]];
    for (const record of records) Object.assign(this.#follow(keyOf(record.id), record.id), this.#valuesOf(record));
  }

  /** Notes what a step published, unless it was retracted, and goes back to before it. */
  undo(log: LogFile, logged: LoggedStep, isRetracted: boolean): void {
    const { step, publication } = logged;
    const at = step.cause === "published" ? (publication?.at ?? step.at) : step.at;
    for (const { key, removed, values: old } of log.oldValues(logged, this.#paths)) {
      const followed = removed ? this.#follow(key, removed.id) : (this.#byKey.get(key) as Followed);
      const { status, values } = followed;
      if (!isRetracted) followed.points.push({ at, status, values });
      if (old) {
        followed.status = (old[values.length] ?? status) as RecordStatus;
        followed.values = values.map((value, index) => (old[index] === undefined ? value : (old[index] as Value)));
      } else Object.assign(followed, this.#valuesOf(removed));
    }
  }

  /** Oldest first. `from` is the time of what stood before the steps that were undone. */
  byId(from: string): Map<string, Point[]> {
    const series = new Map<string, Point[]>();
    for (const { id, status, values, points } of this.#byKey.values()) {
      const moves = [{ at: from, status, values }, ...points.toReversed()].filter(differsFromLast);
      if (moves.length > 0) series.set(id, moves);
    }
    return series;
  }

  #follow(key: string, id: string): Followed {
    const followed = this.#byKey.get(key) ?? { id, ...this.#valuesOf(undefined), points: [] };
    this.#byKey.set(key, followed);
    return followed;
  }

  #valuesOf(record: StoredRecord | undefined): Omit<Point, "at"> {
    return { status: record?.status ?? null, values: this.#fields.map((field) => record?.data[field] ?? null) };
  }
}

function differsFromLast({ status, values }: Point, place: number, points: Point[]): boolean {
  const last = points[place - 1];
  if (!last) return status !== null;
  return last.status !== status || values.some((value, index) => value !== last.values[index]);
}
