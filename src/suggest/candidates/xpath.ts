import { type AnyNode, type Element, isTag, isText, type Text } from "domhandler";
import { textContent } from "domutils";
import type { Scope } from "../../product/scope.ts";
import { ancestorsOf, elementOf, isSameKind, positionOf, rootOf, textsBeside } from "../nodes.ts";
import { NAME, STRATEGY, XPATH } from "../weights.ts";
import type { CostedStrategy } from "./candidate.ts";
import { namesFor } from "./names.ts";

const MAX_LABEL = 40;
const MAX_STEPS = 5;
const LABEL_TAGS = new Set(["th", "dt", "label"]);
const CONTAINERS = /^(div|section|article|td|tr|table|tbody|ul|li)$/;
const LEADING_LABEL = /^\s*(\p{L}[^:：\d]{0,30}\d{0,2}\s?[:：#])/u;

/** By the words beside a value: "UPC" in the cell before it, or "SKU:" at the start of its own text. */
export function xpathsFor(node: Element | Text, scope: Scope): CostedStrategy[] {
  const root = rootOf(scope);
  const before = textsBeside(node, "prev", 3, root).filter(hasLetters);
  const after = textsBeside(node, "next", 1, root).filter(hasLetters);
  return [
    ...before.slice(0, 2).flatMap((text, rank) => fromLabel(text, node, scope, rank * XPATH.distantLabel)),
    ...after.flatMap((text) => fromLabel(text, node, scope, XPATH.distantLabel)),
    ...byLeadingLabel(node, scope),
    ...(isText(node) ? toTextNode(node, scope) : []),
  ];
}

/** A text that shares its element with other content, which CSS cannot select. */
function toTextNode(node: Text, scope: Scope): CostedStrategy[] {
  const anchors = ancestorsOf(node, rootOf(scope))
    .slice(0, MAX_STEPS - 1)
    .flatMap((element) =>
      namesFor(element)
        .slice(0, 3)
        .map(({ xpath, cost }) => ({
          element,
          start: anywhereIn(scope) + xpath,
          cost: /^(div|span|td|tr|li|p)$/.test(xpath) ? cost * 2 : cost,
        })),
    );
  if (scope.element) anchors.push({ element: scope.element, start: ".", cost: NAME.dataAttribute });
  return anchors.map(({ element, start, cost }) => {
    const steps = stepsDown(element, node);
    const counted = steps.filter((step) => /\[([2-9]|\d\d+)\]$/.test(step)).length;
    return {
      strategy: { type: "xpath", selector: start + steps.join("") },
      cost: cost + XPATH.textNode + steps.length * XPATH.perStep + counted * XPATH.perCountedStep,
      isPositional: true,
    };
  });
}

function hasLetters({ data }: Text): boolean {
  return /\p{L}/u.test(data);
}

function fromLabel(text: Text, node: Element | Text, scope: Scope, extra: number): CostedStrategy[] {
  const words = collapse(text.data);
  const up = [text, ...ancestorsOf(text, rootOf(scope))];
  const branch = [node, ...ancestorsOf(node, rootOf(scope))].find((one) => up.some((own) => own.parent === one.parent));
  const fork = up.findIndex((own) => own.parent === branch?.parent);
  // A long number, or a text after a colon, is another field's value.
  if (!branch || words.length > MAX_LABEL || /\d{3}|[:：] ?\S/.test(words)) return [];

  const holders = up.slice(0, fork + 1).filter((one) => collapse(textContent(one)) === words);
  const holder =
    holders.findLast((one) => isTag(one) && !CONTAINERS.test(one.name)) ??
    holders.slice(1, 2).find(isQuickToTest) ??
    text;
  const test = textTest(words, isTag(holder) ? ownTextOf(holder) : "");
  const climb = fork - up.indexOf(holder);
  const down = stepsDown(branch, node);
  if (!test || climb + down.length > MAX_STEPS) return [];

  const siblings = branch.parent?.children ?? [];
  const [from, to] = [siblings.indexOf(up[fork] ?? text), siblings.indexOf(branch)];
  const across =
    from < to
      ? `following-sibling::${stepTo(branch, siblings.slice(from + 1))}`
      : `preceding-sibling::${stepTo(branch, siblings.slice(0, from).reverse())}`;
  const start = `${anywhereIn(scope)}${stepFor(holder)}[${test}]`;
  const isLabel = /[:：]$/.test(words) || up.slice(0, fork + 1).some((one) => isTag(one) && LABEL_TAGS.has(one.name));
  const isCell = isTag(holder) && holder.name === "td" && from < to;
  const doubt = isLabel ? 0 : isCell ? XPATH.cellAsLabel : XPATH.wordsAsLabel * (/\d/.test(words) ? 3 : 1);
  return [
    {
      strategy: { type: "xpath", selector: `${start}${"/..".repeat(climb)}/${across}${down.join("")}` },
      cost: STRATEGY.label + doubt + extra + (climb + down.length) * XPATH.perStep,
      isPositional: doubt >= XPATH.wordsAsLabel || extra > 0,
    },
  ];
}

function byLeadingLabel(node: Element | Text, scope: Scope): CostedStrategy[] {
  const [, words] = LEADING_LABEL.exec(textContent(node)) ?? [];
  const literal = words && xpathString(collapse(words));
  if (!literal || !isQuickToTest(node)) return [];
  const test = `starts-with(normalize-space(${isTag(node) ? ownTextOf(node) : ""}), ${literal})`;
  return [
    { strategy: { type: "xpath", selector: `${anywhereIn(scope)}${stepFor(node)}[${test}]` }, cost: STRATEGY.label },
  ];
}

function stepFor(node: Element | Text): string {
  return isTag(node) ? node.name : `${elementOf(node).name}/text()`;
}

/** Testing the whole text of every `div` would read the page once for each level of its nesting. */
function ownTextOf({ name, children: [first] }: Element): string {
  return CONTAINERS.test(name) && first && isText(first) && /\S/.test(first.data) ? "text()" : "";
}

function isQuickToTest(node: Element | Text): boolean {
  return !isTag(node) || !/^(div|section|article|main|form|table|tbody)$/.test(node.name) || ownTextOf(node) !== "";
}

/** A no-break space cannot be seen in a spec, so a label that has one is known by the words before it. */
function textTest(words: string, of: string): string | undefined {
  const [plain = ""] = /[^\s].*?(?=[^\S ]|$)/.exec(words) ?? [];
  const literal = xpathString(plain.trim());
  if (literal && plain === words) return `normalize-space(${of})=${literal}`;
  return literal && `contains(${of || "."}, ${literal}) and string-length(normalize-space(${of})) < ${MAX_LABEL}`;
}

/** As XPath's `normalize-space()`. */
function collapse(text: string): string {
  return text.replace(/[ \t\r\n]+/g, " ").replace(/^ | $/g, "");
}

function anywhereIn(scope: Scope): string {
  return scope.element ? ".//" : "//";
}

function nodeTest(node: Element | Text): string {
  return isTag(node) ? node.name : "text()[normalize-space()]";
}

/** The step that picks `node` from among `siblings`. */
function stepTo(node: Element | Text, siblings: readonly AnyNode[]): string {
  return `${nodeTest(node)}[${positionOf(node, siblings)}]`;
}

/** The steps from `ancestor` down to `node`, each with its leading slash. */
function stepsDown(ancestor: Element | Text, node: Element | Text): string[] {
  if (ancestor === node) return [];
  return [...ancestorsOf(node, ancestor).reverse(), node].map((level) => {
    const siblings = level.parent?.children ?? [];
    const isOnly = siblings.filter((other) => isSameKind(other, level)).length === 1;
    return `/${isOnly ? nodeTest(level) : stepTo(level, siblings)}`;
  });
}

/** Undefined for a text with both kinds of quotes, which XPath 1.0 cannot spell. */
function xpathString(text: string): string | undefined {
  return !text.includes("'") ? `'${text}'` : !text.includes('"') ? `"${text}"` : undefined;
}
