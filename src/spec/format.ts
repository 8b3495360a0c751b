// The spec as people write it. schemas/meta/spec.schema.json is generated from these types and comments.
import type { DriftSettings } from "../model/drift.ts";
import type { GateSettings } from "../model/gate.ts";
import type { FieldType, StrategyType } from "../model/record.ts";
import type { SourceRules } from "./source-format.ts";

/**
 * One site's extraction rules.
 * @schema spec
 */
export interface SpecFile {
  /** The JSON Schema, for editors. */
  $schema?: string;
  /**
   * Major.minor.patch. Any change of meaning needs a higher one: `sitespec bump` picks it.
   * @pattern ^(0|[1-9]\d{0,8})\.(0|[1-9]\d{0,8})\.(0|[1-9]\d{0,8})$
   */
  version: string;
  /**
   * The shop's host name, such as `shop.example`.
   * @pattern ^[^\s/@?#]+$
   */
  site: string;
  /** Newest first, each as "<version>: <what changed>". */
  changelog?: string[];
  /** The name of a spec to inherit from, which may itself extend one: platform, shop, country. A field here replaces the parent's. */
  extends?: string;
  /** Why the site is not fetched for now. Its records are exported as `stale`. This needs no new version. */
  disabled?: string | boolean;
  /**
   * The spec's former name, whose state and history it takes over. This needs no new version.
   * @pattern ^[^./\\][^/\\]*$
   */
  renamed_from?: string;
  /** How the site displays numbers and dates, such as `de-DE`. */
  locale?: string;
  /** Who is told when the site drifts, such as `@acme/pricing`. */
  owners?: string[];
  /** CSS selectors that tell what kind of page this is. They are judged before any field. */
  page?: PageRules;
  /** For pages that hold several records. Without it, a page is one record. */
  records?: Records;
  /**
   * The fields that name a record from run to run. Default: the `url` field, else the page's URL.
   * @minItems 1
   */
  identity?: string[];
  /** What to read, by field name. Required, unless the spec `extends` another. */
  fields?: Record<string, FieldRules>;
  /** Where the monitor finds pages, and how it asks for them. */
  source?: SourceRules;
  /**
   * `plugin` runs code, only where rules cannot do the job.
   * @default "rules"
   */
  engine?: "rules" | "plugin";
  /** With `engine: plugin`: the module, relative to the folder that holds `schemas/`. */
  plugin?: string;
  /** When fallbacks that win count as drift. */
  drift?: DriftSettings;
  /** When a run may be published. */
  gate?: GateSettings;
}

export type PageRole = "product" | "listing";

export interface PageRules extends PageMarkers {
  /**
   * What the pages that hold records are. A listing that fails blocks the site; a product page costs only its own
   * records. Default: `listing` with `source.next`, or with a `records.each` that is neither `auto` nor for a sitemap's pages; else `product`.
   */
  role?: PageRole;
}

export interface PageMarkers {
  /** Each must match, or the outcome is `selector_drift`. */
  require?: string[];
  /** Any match makes zero records legitimate. */
  empty?: string[];
  /** Any match marks a login, consent or bot wall. */
  denied?: string[];
  /** Any match marks a removed product: a soft 404. */
  gone?: string[];
}

export interface Records {
  /** A CSS selector, or a strategy, that matches each record. Fields are read inside each match. `{ type: auto }` gives a product's variants. */
  each: string | Strategy;
}

export interface FieldRules {
  /** Default: `price` and `*_price` are money; `currency`, `availability` and `url` are themselves; a field with `min` or `max` is a number; the rest are text. */
  type?: FieldType;
  /**
   * Whether a record without this value is rejected.
   * @default false
   */
  required?: boolean | RequiredUnless;
  /**
   * Tried in order: the first whose text reads as the field's type wins. Under `engine: plugin`, the default is `[{ type: plugin }]`.
   * @minItems 1
   */
  strategies?: Strategy[];
  /** Which of a page's amounts a money field reads. It is verified against that, and `auto` reads it. By default `price` is `current` and `list_price` is `former`. */
  role?: "current" | "former" | "net" | "member" | "used" | "unit";
  /**
   * `false` publishes what is read, even where the page speaks against it.
   * @default true
   */
  verify?: boolean;
  /** Run every strategy, and reject the record when they disagree. */
  cross_check?: CrossCheck;
  /** A value that fails rejects the record; no other strategy is tried. */
  validation?: Validation;
  /** For a URL: keep the `#fragment`. */
  keep_fragment?: boolean;
  /** For a URL: parameters to drop, in the query or after `;`, besides `utm_*` and session ids. A trailing `*` matches any ending. */
  drop_params?: string[];
}

export interface RequiredUnless {
  /** Not required when one of these fields has one of these values, as in `{ availability: [out_of_stock] }`. */
  unless: Record<string, LiteralValue[]>;
}

export interface CrossCheck {
  /**
   * The relative gap that amounts may have: 0.01 is 1%.
   * @default 0
   * @minimum 0
   */
  tolerance?: number;
}

export interface Validation {
  /** The lowest value allowed. */
  min?: number;
  /** The highest value allowed. */
  max?: number;
  /**
   * The values allowed. Matched without regard to case, and stored as spelled here.
   * @minItems 1
   */
  enum?: LiteralValue[];
  /** A regular expression that the value must contain; anchor it with `^` and `$`. */
  pattern?: string;
  /**
   * Hold a value that moved by more than this share of the last published one, whatever explains the move. Without it, money is held only where a large move is unexplained.
   * @exclusiveMinimum 0
   */
  max_delta_vs_snapshot?: number;
}

/** Read as it was typed: `00123` keeps its zeros. */
export type LiteralValue = string | number | boolean;

export interface Strategy extends StrategyOptions, StrategyModifiers {
  /** How to find the text. */
  type: StrategyType;
}

/** Each strategy type takes some of these: see its entry in the strategy table. */
export interface StrategyOptions {
  /**
   * A CSS selector; for `xpath`, an XPath 1.0 expression; for `json`, the script that holds the data. The first match counts.
   * @minLength 1
   */
  selector?: string;
  /** Read this attribute instead of the element's text. */
  attribute?: string;
  /** A dotted path such as `offers.price`; for `json`, an RFC 9535 JSONPath such as `$.product.price`. */
  path?: string;
  /** The schema.org type of the item to read. Default: the page's main product. */
  "@type"?: string;
  /** For `json`: the script variable that holds the data, such as `__INITIAL_STATE__`. */
  variable?: string;
  /** For `const`: the value. */
  value?: LiteralValue;
  /** For `auto`: what to read. Default: the field's name. */
  property?: string;
}

/** Any strategy takes these. */
export interface StrategyModifiers {
  /** A win by this strategy is not drift. The first strategy is always primary. */
  primary?: boolean;
  /** A regular expression whose group 1 is the text to read. `regex-json` runs it on the page's source. */
  pattern?: string;
  /** Translates text, in order and without regard to case. A key must match the whole text; a key written `/…/` is searched for. */
  map?: Record<string, LiteralValue>;
  /**
   * Multiplies the amount: 0.01 reads cents.
   * @exclusiveMinimum 0
   */
  scale?: number;
  /** The value when the strategy matches at all. */
  present_means?: LiteralValue;
  /** The value when the strategy matches nothing. */
  absent_means?: LiteralValue;
  /**
   * Puts the text in the place of `{}`, as in `/products/{}` for a link that is made from a handle.
   * @pattern \{\}
   */
  template?: string;
  /** Under `records.each`: `parent` reads the object or element that holds the record, and `page` the whole page. */
  scope?: "record" | "parent" | "page";
}
