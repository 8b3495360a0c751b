// Who is to be told what, and what they have been told.
import type { Diagnostic } from "./diagnostic.ts";
import type { Cause } from "./drift.ts";
import type { ExportedChange } from "./exported.ts";
import type { Cursor } from "./history.ts";
import type { Value } from "./record.ts";

/** A webhook, such as Slack's. It gets at most one POST a run, and none on a quiet run. */
export interface Hook {
  /** A hook's URL is a secret, so it comes from the environment. */
  url: {
    /**
     * The variable that holds the URL.
     * @pattern ^SITESPEC_[A-Z0-9_]+$
     */
    env: string;
  };
  /**
   * What it is told of: changes of a field, and with `drift`, that a site's trouble begins, gains a cause, or ends.
   * @minItems 1
   */
  on: ("drift" | FieldTrigger)[];
}

/** Any change of the field's published value, or only one that meets all of the conditions given. */
export interface FieldTrigger {
  /** A field of the specs, such as `price` or `availability`. */
  field: string;
  /**
   * It falls by at least this share: 0.1 is 10%, and 0 is any fall.
   * @minimum 0
   * @exclusiveMaximum 1
   */
  falls?: number;
  /**
   * It rises by at least this share: 0.1 is 10%, and 0 is any rise.
   * @minimum 0
   * @exclusiveMaximum 10
   */
  rises?: number;
  /** It crosses this number, or this column of the watch list, on its way down. */
  below?: number | string;
  /** It crosses this number, or this column of the watch list, on its way up. */
  above?: number | string;
}

/** How one field's published value changed. */
export interface FieldMove {
  field: string;
  /** For an amount that had vanished, the last one before that. */
  before: Value;
  after: Value;
  /** For two numbers in one currency: -0.2 is a fall of 20%. */
  share?: number;
  /** Of `after`, for money. */
  currency?: string;
  /** Only where it is another. */
  currencyBefore?: string;
}

export interface HookMove extends FieldMove {
  crossed?: { side: "below" | "above"; limit: number; column?: string }[];
}

/** A line of `export --changes` without its evidence. One of kind `restored` takes back a change that was told. */
export interface HookChange extends Omit<ExportedChange, "provenance" | "page" | "lastKnown"> {
  /** Those that the hook asked for. */
  moves: HookMove[];
}

export interface HookAlert {
  spec: string;
  /** `changed`: the trouble has a new cause. `removed`: the spec is disabled or deleted, or names no pages. */
  event: "began" | "changed" | "ended" | "removed";
  at: string;
  /** Those that are news. Backticks in a message mark code. */
  causes: (Cause & { message: string })[];
}

export interface HookNews {
  /** Largest moves first. */
  changes: HookChange[];
  /** Oldest first. */
  alerts: HookAlert[];
  /** How many more there were than one POST holds. */
  omitted?: { changes: number; alerts: number };
}

/**
 * The body of a hook's POST.
 * @schema hook-payload
 */
export interface HookPayload extends HookNews {
  /** The same for each attempt to deliver it. */
  id: string;
  /** For people, in Slack's markup. */
  text: string;
}

/** What the people on one channel know of a site's trouble, or of an incident. */
export interface Told {
  /** The causes that they have been told of; none once it has recovered. */
  causes: string[];
  /** Causes that they asked not to hear of. */
  muted: string[];
  /** When the latest run that they know of ran. */
  at: string;
}

/** News that has not been delivered yet. */
export interface Message extends HookNews {
  id: string;
  /** Each with the number of its step, by which a `restore` takes it back. */
  changes: (HookChange & { step: number })[];
  /**
   * An attempt to post it may have arrived, so nothing may be added: a retry must have the same body under the same id.
   */
  isSealed?: boolean;
  /** Set once the hook has called it too large. */
  maxBytes?: number;
}

export interface HookMemory {
  /** The sites that it knows to be in trouble, by subject key. */
  told: Record<string, Told>;
  /** Oldest first. */
  outbox: Message[];
}

/** The hooks' part of the state. It holds no URL. */
export interface HookNotes {
  /** How far each site's history has been read, by subject key. */
  cursors: Record<string, Cursor>;
  /** By the name of its variable. */
  hooks: Record<string, HookMemory>;
}

export interface Delivery {
  /** The name of its variable. */
  hook: string;
  /** `due`: a dry run would have sent it. `failed`: it waits for the next run. */
  outcome: "sent" | "failed" | "due";
  id: string;
  text: string;
  changes: number;
  alerts: number;
}

export interface NotifyReport {
  dryRun: boolean;
  /** Hooks that had nothing to be told are left out. */
  deliveries: Delivery[];
  /** Warnings only: no failure of a hook's fails a run. */
  diagnostics: Diagnostic[];
}
