// A line of the export as one retailer's offer.
import type { ExportedRecord } from "../../../model/exported.ts";
import type { Point, UnknownPeriod } from "../../../model/history.ts";
import { type OfferDetails, packPoints } from "../../../model/status-page.ts";
import { formatTime } from "../../words.ts";
import { nameOf, priceText, type ShownFields, textOf } from "./fields.ts";
import { priceHistory } from "./price-history.ts";

export interface Prices {
  /** By record: its price and currency over time. */
  series: Map<string, Point[]>;
  /** When the whole site went unread. */
  unknown: UnknownPeriod[];
}

/** `prices` is absent where the site's history cannot be read. */
export function offerOf(line: ExportedRecord, fields: ShownFields, prices: Prices | undefined): OfferDetails {
  const { spec, id, url, status, data, held, seenAt } = line;
  const points = prices?.series.get(id) ?? [];
  // A sold-out page often shows neither price nor currency, and its past prices still had one.
  const lastCurrency = points.findLast(({ values }) => values[1] !== null)?.values[1]?.toString();
  const currency = textOf(data ?? held?.data, fields.currency) ?? lastCurrency ?? null;
  const heldPrice = status === "held" ? priceText(held?.data[fields.price]) : undefined;
  return {
    site: spec,
    retailer: spec || (URL.parse(url)?.host ?? "no URL"),
    status,
    price: priceText(data?.[fields.price]) ?? null,
    currency,
    stock: textOf(data, fields.stock),
    id,
    url,
    name: nameOf(data ?? held?.data),
    listPrice: priceText(data?.list_price),
    seenAt,
    reason: reasonOf(line),
    heldPrice: heldPrice && [heldPrice, textOf(held?.data, fields.currency)].filter(Boolean).join(" "),
    history: prices ? packPoints(priceHistory(points, prices.unknown, currency, line)) : null,
  };
}

function reasonOf({ status, reason, message, missingSince }: ExportedRecord): string | undefined {
  if (!missingSince) return message ?? reason;
  return `since ${formatTime(missingSince)}${reason && reason !== status ? `: \`${reason}\`` : ""}`;
}
