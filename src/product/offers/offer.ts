import type { Availability } from "../../values/availability.ts";
import type { Item } from "../declared/item.ts";

/** The kinds of data that describe a product, as provenance names them. */
export const DATA_SOURCES = ["JSON-LD", "microdata", "OpenGraph", "the variant picker's", "script data"] as const;
export type DataSource = (typeof DATA_SOURCES)[number];

/** One thing that can be bought at one price, as a page's data describes it. */
export interface Offer {
  source: DataSource;
  /** As a schema.org offer, with `price`, `priceCurrency` and `listPrice` filled in from wherever the page put them. */
  item: Item;
  /** The variant that it sells, in a product group. */
  variant?: Item;
  /** Undefined where it names none, or a placeholder of zero. 0 where its text is ambiguous. */
  price?: number;
  currency?: string;
  availability?: Availability;
  condition: "new" | "used";
  /** The least that must be bought. */
  quantity: number;
  audience: "everyone" | "members";
  tax?: "net" | "gross";
  /** A lease, a subscription or one part of a price. */
  isPartial: boolean;
  /** It is only the lowest of several prices. */
  isSummary: boolean;
  /** In milliseconds since 1970. */
  validFrom?: number;
  validUntil?: number;
  /** What tells its variant from the others: links to it, codes for it, and its options such as size, by name. */
  urls: string[];
  codes: string[];
  options: Record<string, string>;
  /** Another description of the same product gives another price. */
  isContested?: boolean;
}

/** A plain offer of one new item to everyone. */
export const PLAIN: Pick<Offer, "condition" | "quantity" | "audience" | "isPartial" | "isSummary"> = {
  condition: "new",
  quantity: 1,
  audience: "everyone",
  isPartial: false,
  isSummary: false,
};

type Period = Pick<Offer, "validFrom" | "validUntil">;

const DAY = 86_400_000;

/** A date without a time lasts to the end of its day. */
export function periodOf(from: string | undefined, until: string | undefined): Period {
  return {
    validFrom: from === undefined ? undefined : Date.parse(from),
    validUntil: until === undefined ? undefined : Date.parse(until) + (until.length <= 10 ? DAY : 0),
  };
}

export function isInForce(
  { validFrom = 0, validUntil = Number.POSITIVE_INFINITY }: Period,
  time: number | undefined,
): boolean {
  return time === undefined || (validFrom <= time && time <= validUntil);
}
