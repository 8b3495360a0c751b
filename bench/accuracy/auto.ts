import { corpusBytes } from "../../test/support/corpus.ts";
import { extractWith } from "../../test/support/extract.ts";

const AUTO = { strategies: [{ type: "auto" }] };

/** A corpus page through the whole extractor, with a spec that has no rules and no locale. */
export function readWithAuto(path: string[], url?: string) {
  const fields = { price: AUTO, sku: AUTO, availability: AUTO };
  return extractWith({ fields }, corpusBytes(...path), { url }).records[0]?.data ?? {};
}
