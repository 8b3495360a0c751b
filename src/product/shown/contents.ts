import { type Element, isTag, isText } from "domhandler";
import { completed, type Page } from "../../page/page.ts";
import { ancestry } from "../names.ts";
import { streamedIdFor } from "./visibility.ts";

/** A summary of what an element holds. */
export interface Contents {
  /** The length of its text. */
  length: number;
  digit: boolean;
  link: boolean;
  image: boolean;
  /** A place that streamed content will fill. */
  placeholder: boolean;
}

export const NOT_SHOWN = new Set("head script style template noscript svg iframe textarea".split(" "));

/** Parses the page to the element's end. Each element is measured once. */
export function contentsOf(page: Page, element: Element): Contents {
  const known = knownContents(page);
  return known.get(element) ?? measure(completed(element), known);
}

/** An element and its ancestors, up to the first that has more text than `maxLength`. */
export function smallAncestry(
  page: Page,
  element: Element,
  maxLength: number,
  count = Number.POSITIVE_INFINITY,
): Element[] {
  const levels = ancestry(element, count);
  const firstLong = levels.findIndex((level) => !isShort(page, level, maxLength));
  return firstLong < 0 ? levels : levels.slice(0, firstLong);
}

/** Whether an element has at most this much text. It does not parse a long one to its end. */
export function isShort(page: Page, element: Element, maxLength: number): boolean {
  const known = knownContents(page);
  return (
    (known.has(element) || lengthSoFar(element, known, maxLength) <= maxLength) &&
    contentsOf(page, element).length <= maxLength
  );
}

function knownContents(page: Page): Map<Element, Contents> {
  return page.memo("contents", () => new Map());
}

/** The length of the text that has been parsed so far. It stops counting past `enough`. */
function lengthSoFar(element: Element, known: Map<Element, Contents>, enough: number): number {
  let length = 0;
  for (const child of NOT_SHOWN.has(element.name) ? [] : element.children) {
    if (isText(child)) length += child.data.trim().length;
    else if (isTag(child)) length += known.get(child)?.length ?? lengthSoFar(child, known, enough - length);
    if (length > enough) break;
  }
  return length;
}

function measure(element: Element, known: Map<Element, Contents>): Contents {
  const contents = {
    length: buttonLabel(element).length,
    digit: false,
    link: isLink(element),
    image: element.name === "img",
    placeholder: streamedIdFor(element) !== undefined,
  };
  for (const child of NOT_SHOWN.has(element.name) ? [] : element.children) {
    if (isText(child)) {
      contents.length += child.data.trim().length;
      contents.digit ||= /\p{Nd}/u.test(child.data);
    }
    if (!isTag(child)) continue;
    const inner = known.get(child) ?? measure(child, known);
    contents.length += inner.length;
    contents.digit ||= inner.digit;
    contents.link ||= inner.link;
    contents.image ||= inner.image;
    contents.placeholder ||= inner.placeholder;
  }
  known.set(element, contents);
  return contents;
}

export function buttonLabel(element: Element): string {
  const isButton = element.name === "input" && /^(submit|button|image)$/i.test(element.attribs.type ?? "");
  return (isButton && (element.attribs.alt ?? element.attribs.value)) || "";
}

export function isLink(element: Element): boolean {
  return element.name === "a" && /^(?!#|javascript:|mailto:|tel:)./i.test(element.attribs.href ?? "");
}

/** The elements under this one that a reader could see, in document order. */
export function elementsIn(element: Element, found: Element[] = []): Element[] {
  for (const child of element.children) {
    if (!isTag(child) || NOT_SHOWN.has(child.name)) continue;
    found.push(child);
    elementsIn(child, found);
  }
  return found;
}
