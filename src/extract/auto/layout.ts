import { type Element, isTag, isText, type ParentNode } from "domhandler";
import type { Page } from "../../page/page.ts";
import { findHeading } from "./heading.ts";
import { isLink, namesOf, type Region, regionOf } from "./regions.ts";

/** One text node, or one button's label. */
export interface Run {
  text: string;
  element: Element;
  /** How much shown text comes before it. With no style sheets, this stands for its place on the screen. */
  offset: number;
  /** Runs with no block boundary between them share a line. */
  line: number;
  region: Region;
}

export interface Layout {
  runs: Run[];
  heading?: Element;
  /** The heading's offset. */
  origin: number;
  /** The length of each element's text. */
  lengths: Map<Element, number>;
}

interface Contents {
  length: number;
  digit: boolean;
  link: boolean;
  image: boolean;
}

const NOT_SHOWN = new Set("head script style template noscript svg iframe textarea".split(" "));
const INLINE = new Set(
  "a abbr b bdi bdo big data del em font i ins label mark nobr s small span strike strong sub sup u".split(" "),
);
const MAX_CARD_LENGTH = 700;

/** The page's text in reading order, each piece with the part of the page that it lies in. Two linear passes. */
export function layoutOf(page: Page): Layout {
  return page.memo("layout", () => {
    const { document } = page;
    const heading = findHeading(page);
    const spine = new Set<ParentNode>();
    for (let node: ParentNode | null | undefined = heading; node; node = node.parent) spine.add(node);
    const frameNames = [...spine].filter(isTag).slice(0, -2).map(namesOf).join();
    const layout: Layout = { runs: [], heading, origin: 0, lengths: new Map() };
    const cards = new Set<Element>();
    measure(document, layout.lengths, cards);

    const total = Math.max(1, ...document.children.filter(isTag).map((root) => layout.lengths.get(root) ?? 0));
    let offset = 0;
    let line = 0;
    const add = (raw: string, element: Element, region: Region): void => {
      const text = raw.replace(/\s+/g, " ").trim();
      if (text) layout.runs.push({ text, element, offset, line, region });
      if (region !== "hidden") offset += text.length;
    };
    const visit = (element: Element, outer: Region): void => {
      if (NOT_SHOWN.has(element.name)) return;
      if (element === heading) layout.origin = offset;
      // What holds the heading, or most of the page, is the product's own, whatever it is called.
      const isFrame = heading ? spine.has(element) : (layout.lengths.get(element) ?? 0) > total / 2;
      const own = isFrame ? undefined : cards.has(element) ? "other products" : regionOf(element, frameNames);
      const region = outer === "main" || (outer === "hidden" && own) ? (own ?? outer) : outer;
      const isBlock = !INLINE.has(element.name);
      if (isBlock) line++;
      if (element.name === "input" && /^(submit|button|image)$/i.test(element.attribs.type ?? "")) {
        add(element.attribs.alt ?? element.attribs.value ?? "", element, region);
      }
      for (const child of element.children) {
        if (isText(child)) add(child.data, element, region);
        else if (isTag(child)) visit(child, region);
      }
      if (isBlock) line++;
    };
    for (const root of document.children.filter(isTag)) visit(root, "main");
    return layout;
  });
}

/** Also finds cards: siblings of one shape, each with a link, a picture, a number and little text. */
function measure(parent: ParentNode, lengths: Map<Element, number>, cards: Set<Element>): Contents {
  const contents = { length: 0, digit: false, link: false, image: false };
  let firstOfShape: Map<string, Element> | undefined;
  for (const child of parent.children) {
    if (isText(child)) {
      contents.length += child.data.trim().length;
      contents.digit ||= /\d/.test(child.data);
    }
    if (!isTag(child) || NOT_SHOWN.has(child.name)) continue;
    const inner = measure(child, lengths, cards);
    lengths.set(child, inner.length);
    inner.link ||= isLink(child);
    inner.image ||= child.name === "img";
    contents.length += inner.length;
    contents.digit ||= inner.digit;
    contents.link ||= inner.link;
    contents.image ||= inner.image;
    if (!inner.link || !inner.image || !inner.digit || inner.length > MAX_CARD_LENGTH) continue;
    const shape = shapeOf(child);
    firstOfShape ??= new Map();
    const twin = firstOfShape.get(shape);
    if (twin) cards.add(twin).add(child);
    else firstOfShape.set(shape, child);
  }
  return contents;
}

function shapeOf(element: Element): string {
  const tagOf = ({ name, attribs }: Element): string => `${name}.${/[^\s\d]+/.exec(attribs.class ?? "")?.[0]}`;
  return [element, ...element.children.filter(isTag).slice(0, 2)].map(tagOf).join(" ");
}

/** 1 at the heading, and falling with distance: slowly after it, and quickly before it. */
export function nearness({ heading, origin }: Layout, { offset }: Run): number {
  if (!heading) return 0.3;
  return 1 / (1 + (offset >= origin ? (offset - origin) / 1000 : (origin - offset) / 200));
}
