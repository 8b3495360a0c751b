import type { Page } from "../page/page.ts";
import { isMarkup } from "./markup.ts";

const EDGE_BYTES = 2048;
const END = /<\/(body|html)\s*>/i;
const BOX_TAG = /<(\/?)(?:div|main|section|table|ul)[\s>]/gi;

/**
 * Whether the download was cut short: "surely" if the markup stops inside a tag or a text, "perhaps" if it only leaves
 * boxes open, which careless markup does too. A missing `</body>` alone is valid HTML.
 */
export function cutShort(page: Page): "surely" | "perhaps" | undefined {
  return page.memo("cut short", () => {
    const tail = Buffer.from(page.input.bytes.subarray(-EDGE_BYTES)).toString("latin1");
    if (END.test(tail) || !isMarkup(page)) return undefined;
    const { text } = page;
    if (!/<(html|body)[\s>]|^\s*<!doctype/i.test(text) || END.test(text)) return undefined;
    let open = 0;
    for (const [, slash] of text.matchAll(BOX_TAG)) open += slash ? -1 : 1;
    const endsWithTag = text.trimEnd().endsWith(">");
    return !endsWithTag && (open > 0 || /<[^>]*$|\d$/.test(tail)) ? "surely" : open > 0 ? "perhaps" : undefined;
  });
}
