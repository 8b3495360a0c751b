// YAML text → data. js-yaml's event parser does this in a sixth of the time that `yaml` takes, which is most of what
// linting a fleet costs. Its own loader is not used: that accepts cyclic aliases, and loses the zeros of `00123`.

import {
  CORE_SCHEMA,
  EVENT_ID,
  type Event,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
} from "js-yaml";
import type { DiagnosticCode } from "../model/diagnostic-code.ts";
import { quote } from "../model/text.ts";

/** Says where a number or boolean is to be read as the text that was typed. Paths come joined by "/". */
export type AsTyped = RegExp;

const MAX_DEPTH = 64;
const MAX_VALUES_FROM_ALIASES = 100_000;
/** A long text counts as several values, or a few aliases of it could fill the memory. */
const CHARACTERS_PER_VALUE = 32;
const SELECTOR_PATH = /^(fields|records|source)\/(.*\/)?(selector|pattern|wait_for)$|^records\/each$|^page\/\w+\/\d+$/;

/** The text is YAML, but not data that a spec can be. */
export class DataError extends Error {
  readonly code: DiagnosticCode;
  readonly help: string;
  readonly offset: number;

  constructor(offset: number, code: DiagnosticCode, message: string, help: string) {
    super(message);
    this.offset = offset;
    this.code = code;
    this.help = help;
  }
}

/** Throws js-yaml's `YAMLException`, or a `DataError`. */
export function readYaml(text: string, asTyped?: AsTyped): unknown {
  return new Reader(text, asTyped).read();
}

class Reader {
  readonly #text: string;
  readonly #asTyped: AsTyped | undefined;
  readonly #events: Event[];
  readonly #anchors = new Map<string, number>();
  readonly #aliasTargets = new Map<number, number | undefined>();
  #position = 0;
  #budget: number;

  constructor(text: string, asTyped: AsTyped | undefined) {
    this.#text = text;
    this.#asTyped = asTyped;
    this.#events = parseEvents(text, { maxDepth: MAX_DEPTH });
    this.#budget = this.#events.length + text.length / CHARACTERS_PER_VALUE + MAX_VALUES_FROM_ALIASES;
    for (const [position, event] of this.#events.entries()) {
      if (!("anchorStart" in event) || event.anchorStart < 0) continue;
      const name = text.slice(event.anchorStart, event.anchorEnd);
      if (event.type === EVENT_ID.ALIAS) this.#aliasTargets.set(position, this.#anchors.get(name));
      else this.#anchors.set(name, position);
    }
  }

  read(): unknown {
    let data: unknown = null;
    while (this.#position++ < this.#events.length) {
      const start = this.#position;
      const [document] = this.#items(() => this.#value("", 0));
      if (data !== null && document !== null)
        this.#refuse(start, "yaml-syntax", "the file holds a second document", "remove the `---` above it");
      data ??= document ?? null;
    }
    return data;
  }

  #value(path: string, depth: number): unknown {
    const position = this.#position++;
    const event = this.#events[position];
    if (depth > MAX_DEPTH || this.#budget-- < 0) {
      this.#refuse(
        position,
        "yaml-too-complex",
        `the file's aliases loop, or expand past ${MAX_VALUES_FROM_ALIASES} values`,
        "write the values out",
      );
    }
    switch (event?.type) {
      case EVENT_ID.SCALAR:
        return this.#scalar(event, path, position);
      case EVENT_ID.SEQUENCE:
        return this.#items((index) => this.#value(`${path}${path && "/"}${index}`, depth + 1));
      case EVENT_ID.MAPPING:
        return this.#mapping(path, depth + 1);
      default: {
        this.#position =
          this.#aliasTargets.get(position) ??
          this.#refuse(
            position,
            "yaml-syntax",
            "this alias has no anchor",
            "put quotes around text that starts with `*`",
          );
        const value = this.#value(path, depth + 1);
        this.#position = position + 1;
        return value;
      }
    }
  }

  #textOf(event: ScalarEvent): string {
    this.#budget -= (event.valueEnd - event.valueStart) / CHARACTERS_PER_VALUE;
    return getScalarValue(this.#text, event);
  }

  #scalar(event: ScalarEvent, path: string, position: number): unknown {
    const typed = this.#textOf(event);
    if (event.style !== SCALAR_STYLE.PLAIN || this.#text.slice(event.tagStart, event.tagEnd) === "!!str") return typed;
    // `div #price` would quietly select `div`.
    if (
      this.#text.startsWith(" #", event.valueEnd) &&
      /[\w(]/.test(this.#text.charAt(event.valueEnd + 2)) &&
      SELECTOR_PATH.test(path)
    ) {
      const help = "put quotes around the whole of it or, for a comment, a space after the `#`";
      this.#refuse(position, "cut-by-comment", `YAML takes \`#\` for a comment, and reads only ${quote(typed)}`, help);
    }
    const { value } = CORE_SCHEMA.resolveImplicitScalarTag(typed);
    if (typeof value === "number" && !Number.isFinite(value)) return typed;
    return value !== null && value !== typed && this.#asTyped?.test(path) ? typed : value;
  }

  #mapping(path: string, depth: number): unknown {
    const entries = new Map<string, unknown>();
    let merged: unknown[] = [];
    this.#items(() => {
      const position = this.#position++;
      const event = this.#events[position];
      if (event?.type !== EVENT_ID.SCALAR)
        this.#refuse(position, "yaml-syntax", "a key must be plain text", "put quotes around it");
      const key = this.#textOf(event);
      if (entries.has(key)) this.#refuse(position, "duplicate-key", `${quote(key)} is given twice`, "keep one of them");
      // `<<: *defaults`, which specs written for PyYAML use. Earlier sources win.
      if (key === "<<") merged = [this.#value(path, depth)].flat().reverse();
      else entries.set(key, this.#value(`${path}${path && "/"}${key}`, depth));
    });
    return Object.fromEntries([...merged.flatMap((source) => Object.entries(source ?? {})), ...entries]);
  }

  #items<T>(read: (index: number) => T): T[] {
    const items: T[] = [];
    while (this.#events[this.#position]?.type !== EVENT_ID.POP) items.push(read(items.length));
    this.#position++;
    return items;
  }

  #refuse(position: number, code: DiagnosticCode, message: string, help: string): never {
    const event = { start: -1, valueStart: -1, anchorStart: -1, ...this.#events[position] };
    throw new DataError(Math.max(0, event.start, event.valueStart, event.anchorStart), code, message, help);
  }
}
