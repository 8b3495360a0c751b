// The page's own `<style>` rules that strike or hide an element. Linked style sheets are not fetched.
import type { Element } from "domhandler";
import { groupBy, remember } from "../../model/collections.ts";
import type { Page, Script } from "../../page/page.ts";
import { compileSelector } from "../../page/selector.ts";

type Effect = "struck" | "hidden";

interface Rule {
  selector: string;
  effect: Effect | "shown";
}

/** Its rules, by the last class or id of their selectors. */
type Sheet = Map<string | undefined, Rule[]>;

const BLOCK_EDGE = /\/\*.*?(?:\*\/|$)|[{}]/gs;
const TELLING = /line-through|display\s*:/;
const LAST_NAME = /([.#][\w-]+)(?:\[[^\]]*\]|:[\w-]+(?:\([^)]*\))?)*$/;
/** A rule of any other form depends on more than the markup, or on markup that scripts are about to change. */
const PLAIN_SELECTOR = /^[\w\s.#>-]{1,200}$/;
const MAX_KNOWN_LENGTH = 16_000_000;

const knownSheets = new Map<string, Sheet>();
let knownLength = 0;

/**
 * Whether the page's own rules strike or hide an element. It is not hidden if any rule for its class or id shows it,
 * say on hover or on a wide screen.
 */
export function isStyled(page: Page, element: Element, effect: Effect): boolean {
  const sheets = page.memo("style rules", () =>
    page
      .styles()
      .map(sheetOf)
      .filter(({ size }) => size > 0),
  );
  if (sheets.length === 0) return false;
  const { class: classes = "", id } = element.attribs;
  const rules = rulesNamed(page, sheets, classes, id);
  if (effect === "hidden" && rules.some((rule) => rule.effect === "shown")) return false;
  return rules.some((rule) => rule.effect === effect && matches(page, rule.selector, element));
}

function matches(page: Page, selector: string, element: Element): boolean {
  const compiled = page.memo(`style ${selector}`, () => {
    try {
      return PLAIN_SELECTOR.test(selector) ? compileSelector(selector) : undefined;
    } catch {
      return undefined;
    }
  });
  return compiled?.matches(element) === true;
}

function rulesNamed(page: Page, sheets: Sheet[], classes: string, id: string | undefined): Rule[] {
  const named = (name: string): Rule[] =>
    remember(
      page.memo("style rules by name", () => new Map()),
      name,
      () => sheets.flatMap((sheet) => sheet.get(name) ?? []),
    );
  const byClasses = remember(
    page.memo("style rules by classes", () => new Map()),
    classes,
    () => classes.split(/\s+/).flatMap((name) => named(`.${name}`)),
  );
  return id === undefined ? byClasses : [...byClasses, ...named(`#${id}`)];
}

/** Sheets are cached across pages, since a shop sends the same styles with each. */
function sheetOf({ attributes: { media = "" }, text }: Script): Sheet {
  const css = /^(all|screen)?$/i.test(media) ? text : `@media{${text}}`;
  return remember(knownSheets, css, () => {
    knownLength += css.length + 100;
    if (knownLength > MAX_KNOWN_LENGTH) {
      knownSheets.clear();
      knownLength = css.length;
    }
    return groupBy(rulesIn(css), ({ selector }) => LAST_NAME.exec(selector)?.[1]);
  });
}

function rulesIn(css: string): Rule[] {
  const rules: Rule[] = [];
  const open: string[] = [];
  let start = 0;
  for (const { 0: edge, index } of css.matchAll(BLOCK_EDGE)) {
    const text = css.slice(start, index);
    start = index + edge.length;
    if (edge === "{") open.push(text);
    if (edge !== "}") continue;
    const selectors = open.pop() ?? "";
    const effect = TELLING.test(text) ? effectOf(text, open.length > 0) : undefined;
    if (effect) for (const selector of selectors.split(",")) rules.push({ selector: selector.trim(), effect });
  }
  return rules;
}

/** A conditional rule, such as one under `@media`, hides nothing for certain. */
function effectOf(declarations: string, isConditional: boolean): Rule["effect"] | undefined {
  if (declarations.includes("line-through")) return "struck";
  if (!/display\s*:\s*none/.test(declarations)) return "shown";
  return isConditional ? undefined : "hidden";
}
