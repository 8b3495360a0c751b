// Sitemaps and their indexes (sitemaps.org), read as a stream of tags: no tree is built.
import { Parser } from "htmlparser2";
import { detached } from "../model/text.ts";
import { resolveUrl } from "../values/url.ts";

export type SitemapContents = { pages: string[]; sitemaps: string[] } | { problem: string };

const CHUNK_BYTES = 256 * 1024;
const LONGEST_URL = 8192;
/** From each format's root to its URLs. The protocol also allows RSS and Atom, and some shops name both in robots.txt. */
const LOCATIONS: Record<string, string[]> = {
  urlset: ["url", "loc"],
  sitemapindex: ["sitemap", "loc"],
  rss: ["channel", "item", "link"],
  feed: ["entry", "link"],
};

/** Only the pages that are `wanted` are kept. A plain list of URLs is a sitemap too. */
export function readSitemap(bytes: Uint8Array, base: string, wanted: (url: URL) => boolean): SitemapContents {
  const found: Record<"pages" | "sitemaps", string[]> = { pages: [], sitemaps: [] };
  const add = (text: string, isIndex: boolean): void => {
    const url = text.trim() === "" || text.length > LONGEST_URL ? undefined : resolveUrl(text, base);
    if (url && (isIndex || wanted(url))) found[isIndex ? "sitemaps" : "pages"].push(detached(url.href));
  };
  if (/^\s*https?:\/\//i.test(new TextDecoder().decode(bytes.subarray(0, 200)))) {
    for (const line of new TextDecoder().decode(bytes).split(/[\r\n]+/)) if (/^\s*http/i.test(line)) add(line, false);
    return found;
  }
  const problem = readXml(bytes, add);
  return problem === undefined ? found : { problem };
}

/** The parser forgives what shops get wrong, such as a bare `&` or a warning above the XML. Returns what it cannot. */
function readXml(bytes: Uint8Array, add: (text: string, isIndex: boolean) => void): string | undefined {
  const open: string[] = [];
  let [root, prefix, text, isWhole] = ["", "", "", false];
  // Images and videos have a `loc` of their own, deeper down or under another prefix.
  const isInLocation = (path = LOCATIONS[root] ?? []): boolean =>
    open.length === path.length + 1 && path.every((name, level) => open[level + 1] === prefix + name);
  const parser = new Parser(
    {
      onopentagname(name) {
        const local = name.slice(name.indexOf(":") + 1);
        if (root === "" && Object.hasOwn(LOCATIONS, local)) [root, prefix] = [local, name.slice(0, -local.length)];
        if (root !== "" && !isWhole) open.push(name);
        text = "";
      },
      onopentag(_name, { href, rel = "alternate" }) {
        if (root === "feed" && href && rel === "alternate" && isInLocation()) text = href;
      },
      ontext(piece) {
        if (isInLocation() && text.length <= LONGEST_URL) text += piece;
      },
      onclosetag(_name, isImplied) {
        if (isInLocation()) add(text, root === "sitemapindex");
        // `<urlset/>` closes itself; only the end of the input closes what was cut short.
        if (open.pop() !== undefined && open.length === 0) isWhole = !(isImplied && hasEnded);
      },
    },
    { xmlMode: true },
  );
  let hasEnded = false;
  const decoder = new TextDecoder();
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES)
    parser.write(decoder.decode(bytes.subarray(start, start + CHUNK_BYTES), { stream: true }));
  hasEnded = true;
  parser.end();
  if (root === "") return "it is no sitemap: it has neither `<urlset>` nor `<sitemapindex>`";
  return isWhole ? undefined : `it is cut short: \`<${root}>\` is not closed`;
}
