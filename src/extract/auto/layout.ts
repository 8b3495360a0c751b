import { type Element, isTag, isText, type ParentNode } from "domhandler";
import { LIMITS } from "../../model/limits.ts";
import type { Page } from "../../page/page.ts";
import { findHeading } from "./heading.ts";
import { ancestry, isLink, namesOf, type Region, regionOf } from "./regions.ts";

/** One text node, or one button's label. */
export interface Run {
  text: string;
  element: Element;
  /** How much shown text comes before it. With no style sheets, this stands for its place on the screen. */
  offset: number;
  /** Runs with no block boundary between them share a line. */
  line: number;
  /** Not shown at first. */
  hidden: boolean;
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

/** The text of the product's own part of the page, in reading order. Two linear passes. */
export function layoutOf(page: Page): Layout {
  return page.memo("layout", () => {
    const { document } = page;
    const layout: Layout = { runs: [], heading: findHeading(page), origin: 0, lengths: new Map() };
    const cards = new Set<Element>();
    const { length } = measure(document, layout.lengths, cards);
    const frame = new Set(layout.heading ? ancestry(layout.heading, LIMITS.pageDepth) : []);
    const frameNames = [...frame].slice(0, -2).map(namesOf).join();
    // What holds the heading, or most of a page without one, is the product's own, whatever it is called.
    const isFrame = (element: Element): boolean =>
      layout.heading ? frame.has(element) : (layout.lengths.get(element) ?? 0) > length / 2;
    addRuns(layout, document.children.filter(isTag), (element) => {
      if (isFrame(element)) return undefined;
      return cards.has(element) ? "foreign" : regionOf(element, frameNames);
    });
    return layout;
  });
}

function addRuns(layout: Layout, roots: Element[], classify: (element: Element) => Region | undefined): void {
  let offset = 0;
  let line = 0;
  const add = (raw: string, element: Element, hidden: boolean): void => {
    const text = raw.replace(/\s+/g, " ").trim();
    if (text) layout.runs.push({ text, element, offset, line, hidden });
    if (!hidden) offset += text.length;
  };
  const visit = (element: Element, insideHidden: boolean): void => {
    const length = layout.lengths.get(element);
    const isBlock = length !== undefined && !INLINE.has(element.name);
    if (isBlock) line++;
    if (!length) return;
    if (element === layout.heading) layout.origin = offset;
    const region = classify(element);
    if (region === "foreign") {
      offset += insideHidden ? 0 : length;
      return;
    }
    const hidden = insideHidden || region === "hidden";
    add(buttonLabel(element), element, hidden);
    for (const child of element.children) {
      if (isText(child)) add(child.data, element, hidden);
      else if (isTag(child)) visit(child, hidden);
    }
    if (isBlock) line++;
  };
  for (const root of roots) visit(root, false);
}

function buttonLabel({ name, attribs }: Element): string {
  const isButton = name === "input" && /^(submit|button|image)$/i.test(attribs.type ?? "");
  return (isButton && (attribs.alt ?? attribs.value)) || "";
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
    inner.length += buttonLabel(child).length;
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
