// What a page's source must contain for a selector to match: the reason that most of a page need not be parsed.
import { AttributeAction, isTraversal, SelectorType, type Selector as Token } from "css-what";
import { Literal, type LiteralOptions, NOWHERE, type Source } from "./source.ts";

/** The next place, at or after `from`, up to which parsing could turn up an element of some kind. */
export type Clue = (source: Source, from: number) => number;

/** The parser makes these without a start tag of that name. */
const IMPLIED_TAGS = new Set(["html", "head", "body", "tbody", "tr", "colgroup", "p", "br", "img"]);
/** css-select compares the values of some older attributes, such as `type` and `rel`, in any case. */
const EXACT_ATTRIBUTES = /^(class|id|name|property|href|src|title|role|item.*|data-.*|aria-.*)$/;
const WORDS = /[\w-]+/g;

export const anywhere: Clue = (_source, from) => from;

export function tagClue(name: string): Clue {
  const lower = name.toLowerCase();
  return IMPLIED_TAGS.has(lower) || !/^[\w-]+$/.test(name) ? anywhere : (source, from) => source.nextTag(lower, from);
}

/**
 * For text in an attribute's value or a script. If a character reference could spell part of it, as `&#x2B;` does `+`,
 * its longest word is searched for instead. If that could be spelled so too, the clue gives up.
 */
export function textClue(text: string, options: LiteralOptions): Clue | undefined {
  const word = text.match(WORDS)?.reduce((longest, each) => (each.length > longest.length ? each : longest));
  if (word === undefined) return undefined;
  const wordOf = /^[\w-]{1,40}$/.test(options.wordOf ?? "") ? options.wordOf : undefined;
  const literals = [
    ...(/^[!-~]+$/.test(text) ? [new Literal(text, { ...options, wordOf })] : []),
    ...(word === text ? [] : [new Literal(word, { ...options, wordOf: undefined })]),
  ];
  return (source, from) => {
    const literal = literals.find((each) => !source.mayDisguise(each, from));
    return literal ? source.find(literal, from) : from;
  };
}

/** For a list of selectors. */
export function selectorClue(alternatives: Token[][]): Clue {
  const clues = alternatives.map((tokens) => {
    const others = compounds(tokens).map(compoundClue);
    const subject = others.pop() ?? anywhere;
    return (source: Source, from: number) =>
      others.some((clue) => clue(source, 0) === NOWHERE) ? NOWHERE : subject(source, from);
  });
  return (source, from) => clues.reduce((first, clue) => Math.min(first, clue(source, from)), NOWHERE);
}

function compounds(tokens: Token[]): Token[][] {
  const groups: Token[][] = [[]];
  for (const token of tokens) {
    if (isTraversal(token)) groups.push([]);
    else groups.at(-1)?.push(token);
  }
  return groups;
}

/**
 * Each search costs a pass over the page, so only a compound's tag and its longest attribute value are looked for. A
 * match has both in one section, so it cannot lie in a section before the later of the two places.
 */
function compoundClue(tokens: Token[]): Clue {
  const [attribute] = tokens
    .flatMap((token) => (token.type === SelectorType.Attribute && token.action !== AttributeAction.Not ? [token] : []))
    .sort((one, other) => other.value.length - one.value.length);
  const tag = tokens.find((token) => token.type === SelectorType.Tag);
  const byTag = tag ? tagClue(tag.name) : anywhere;
  if (!attribute) return byTag;
  const { name, value, action, ignoreCase } = attribute;
  const anyCase = ignoreCase === true || !EXACT_ATTRIBUTES.test(name);
  const isWord = action === AttributeAction.Equals || action === AttributeAction.Element;
  const byText = textClue(value, { anyCase, wordOf: isWord ? name : undefined }) ?? textClue(name, { anyCase: true });
  return (source, from) => {
    const place = byTag(source, from);
    return place === NOWHERE || !byText ? place : Math.max(place, byText(source, from));
  };
}
