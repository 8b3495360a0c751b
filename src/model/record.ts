/** A field's value in normal form. Money is a decimal string; null is "no evidence". */
export type Value = string | number | boolean | null;

export type FieldType =
  "text" | "money" | "number" | "integer" | "boolean" | "date" | "url" | "currency" | "availability";

export type StrategyType =
  "css" | "xpath" | "ld+json" | "microdata" | "regex-json" | "json" | "url" | "plugin" | "const" | "auto";

export type RecordData = Record<string, Value>;

/** Where a value came from. */
export interface Provenance {
  /** The winning strategy's position in the field's list, from 0. */
  strategy: number;
  type: StrategyType;
  /** The text as the page had it, cut to 200 characters. */
  raw: string;
  /** What the strategy relied on, where that is not plain from the spec. */
  evidence?: string;
  /** The value came from a JSON block that had to be repaired. */
  repaired?: true;
  /** Whether the page bears the value out. Absent for a field that is not verified. */
  verified?: Verified;
  /** How the page speaks against what was read, in a sentence. A fallback that took a disputed match's turn has it too. */
  reason?: string;
  /** With `reason`: the value that was disputed. Unless a fallback won, the record's `data` has null in its place. */
  read?: Value;
  /** With `reason`: what the disputed amount really is. */
  role?: AmountRole;
  /** For a price: the former price that the page shows beside it. */
  former?: string;
  /** For a price that a selector read: `list_price` read the same amount, and is null for that reason. */
  regular?: true;
}

/** What an amount on a page is. */
export type AmountRole =
  "current" | "former" | "net" | "member" | "used" | "unit" | "tier" | "instalment" | "fee" | "saving" | "reference";

/** `confirmed`: an independent source gives the same value. `disputed`: the page's own evidence speaks against it. */
export type Verified = "confirmed" | "unconfirmed" | "disputed";

export type RejectionCategory =
  | "missing_required"
  | "missing_identity"
  | "no_values"
  | "ambiguous_value"
  | "out_of_range"
  | "not_in_enum"
  | "pattern_mismatch"
  | "url_not_allowed"
  | "cross_check_failed"
  | "disputed";

export interface Rejection {
  category: RejectionCategory;
  field?: string;
  message: string;
}

export interface ExtractedRecord {
  /** The identity fields' values joined by `|`, else the page's URL, else its file name. Null when one is missing. */
  id: string | null;
  /** A variant's own address, under `records.each: { type: auto }`. */
  url?: string;
  valid: boolean;
  /** Valid, but an optional field has no value. */
  degraded: boolean;
  /** The version of the spec that read it. */
  version: string;
  /** SHA-256 of `data` as canonical JSON. */
  hash: string;
  /** Every field of the spec. A value that was rejected is null here, and described in `errors`. */
  data: RecordData;
  provenance: Record<string, Provenance>;
  errors: Rejection[];
}

/** A strategy as people see it, counted from 1: `css #1`. */
export function strategyLabel({ type, strategy }: Pick<Provenance, "type" | "strategy">): string {
  return `${type} #${strategy + 1}`;
}
