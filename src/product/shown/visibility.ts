// What one element's own markup says of how it looks.
import type { Element } from "domhandler";

const HIDDEN_CLASS =
  /(^|\s)(([a-z]{1,3}[-_]{1,2})?(hidden|hide)|\S+--hidden|is(Hidden|-invisible)|invisible|d-none|display-?none|modal|popup|tooltip|print-only)(\s|$)/;
const PRINT_ONLY = /(?:(?<![a-z])(?:only|on|visible)|On|Only)[-_]?[pP]rint(?![a-z])/;
const SHOWN_WHEN_WIDE = /(\b(sm|md|lg|\d?xl|tablet|desktop)[-:]|min-\[\w+\]:)(block|flex|inline|grid|table|visible)/;
const HIDDEN_ON_PHONES = /\b(xs|sm|mobile|small|phone)[-_]{1,2}hid(e|den)\b/g;
const HIDDEN_STYLE = /display\s{0,9}:\s{0,9}none|visibility\s{0,9}:\s{0,9}hidden/i;
const SCREEN_READER_CLASS = /sr-only|visually-?hidden|off-?screen|screen-?reader/i;
const STRUCK_TAGS = new Set(["del", "s", "strike"]);
const STRUCK_STYLE = /text-decoration(?:-line)?\s{0,9}:[^;]{0,60}line-through/i;
const STRUCK_CLASS = /(?:^|\s)(?:line-through|text-decoration-line-through|strike-?through)(?:\s|$)/;
const STREAMED_ID = /^(?:.*[^a-z])?S:[\da-f]+$/;

/** Not shown when the page opens. */
export function isMarkedHidden(element: Element): boolean {
  const { hidden, style = "", class: classes = "", open } = element.attribs;
  if (hidden !== undefined) return !isStreamed(element);
  return (
    (element.name === "dialog" && open === undefined) ||
    HIDDEN_STYLE.test(style) ||
    (PRINT_ONLY.test(classes) && !/hid|no/i.test(classes)) ||
    (HIDDEN_CLASS.test(classes.replace(HIDDEN_ON_PHONES, "")) && !SHOWN_WHEN_WIDE.test(classes))
  );
}

export function isForScreenReaders({ attribs }: Element): boolean {
  return SCREEN_READER_CLASS.test(attribs.class ?? "");
}

export function isMarkedStruck({ name, attribs }: Element): boolean {
  return (
    STRUCK_TAGS.has(name) ||
    STRUCK_STYLE.test(attribs.style ?? "") ||
    STRUCK_CLASS.test(attribs.class ?? "") ||
    hasStrikeFlag(attribs)
  );
}

function hasStrikeFlag(attribs: Element["attribs"]): boolean {
  for (const name in attribs) if (attribs[name] === "true" && name.includes("strike")) return true;
  return false;
}

export function isDisabled({ attribs }: Element): boolean {
  return (
    attribs.disabled !== undefined ||
    attribs["aria-disabled"] === "true" ||
    /(^|[\s_-])disabled(\s|$)/.test(attribs.class ?? "")
  );
}

/** React sends the slow parts of a page last, each in a `<div hidden id="S:1">` that it moves to `<template id="B:1">`. */
export function isStreamed({ attribs }: Element): boolean {
  return attribs.hidden !== undefined && STREAMED_ID.test(attribs.id ?? "");
}

/** The id of the streamed part that takes this element's place, if it is a placeholder. */
export function streamedIdFor({ name, attribs }: Element): string | undefined {
  return name === "template" && /[BP]:[\da-f]+$/.test(attribs.id ?? "")
    ? attribs.id?.replace(/[BP]:(?=[^:]+$)/, "S:")
    : undefined;
}
