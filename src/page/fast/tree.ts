import { type AnyNode, Document, type Element, isTag, type ParentNode } from "domhandler";
import { html, InsertionMode } from "parse5";
import { LIMITS } from "../../model/limits.ts";
import { firstAtLeast, NOWHERE, type Source } from "./source.ts";
import { TokenFeed } from "./token-feed.ts";
import { TreeBuilder } from "./tree-builder.ts";

/** The first section is at least this long, which is enough to estimate how many elements the page has. */
const SAMPLE_BYTES = 8192;

/**
 * A document that knows its tree. A WeakMap for that would keep every tree alive until a full collection, and double
 * the time spent.
 */
class GrowingDocument extends Document {
  declare tree: Tree;
}

/** The elements that a stretch of the source makes: those that follow `after` in document order, up to `last`. */
export interface Section {
  after: ParentNode;
  last: ParentNode;
  end: number;
}

/**
 * A page's tree, parsed only as far as asked. Parsing pauses only where nothing that follows can move or alter a node,
 * so from there the tree grows at its end, in document order.
 */
export class Tree {
  readonly source: Source;
  readonly document = new GrowingDocument([]);
  readonly #builder = new TreeBuilder(this.document);
  readonly #feed: TokenFeed;
  /** Parsing was cut short, by a limit or a timeout. */
  isBroken = false;
  readonly #sections: Section[] = [];
  readonly #sectionEnds: number[] = [];
  /** A later `<html>` or `<body>` tag adds its attributes to the first, so the first section takes in them all. */
  readonly #firstPause: number;

  constructor(source: Source) {
    this.source = source;
    this.#feed = new TokenFeed(source, this.#builder);
    this.document.tree = this;
    this.#firstPause = Math.max(SAMPLE_BYTES, lastTag(source, "html"), lastTag(source, "body"));
    this.growPast(0);
    // A page that is on course for the limit is refused whatever is asked of it.
    if (this.#builder.elements / this.offset > LIMITS.pageElements / source.bytes.length) this.growPast(NOWHERE);
  }

  /** How much of the source is in the tree. */
  get offset(): number {
    return this.#feed.offset;
  }

  get isWhole(): boolean {
    return this.#builder.stopped;
  }

  growPast(offset: number): void {
    this.isBroken = true;
    while (!this.isWhole && (this.#sectionEnds.at(-1) ?? 0) <= offset) {
      const { elements } = this.#builder;
      do this.#feed.feed();
      while (!this.isWhole && (this.offset <= this.#firstPause || !this.#isSettled()));
      this.#builder.openShadowRoots();
      const after = this.#sections.at(-1)?.last ?? this.document;
      const end = this.isWhole ? NOWHERE : this.offset;
      const last = this.#builder.elements === elements ? after : lastElement(this.document);
      this.#sections.push({ after, last, end });
      this.#sectionEnds.push(end);
    }
    this.isBroken = false;
  }

  sectionAt(offset: number): Section {
    this.growPast(offset);
    return this.#sections[firstAtLeast(this.#sectionEnds, offset + 1)] as Section;
  }

  /** Parses on until the node has all its descendants. */
  close(node: ParentNode): void {
    while (!this.isWhole && this.#isOpen(node)) this.growPast(this.offset);
  }

  #isOpen(node: ParentNode): boolean {
    let open: ParentNode | null | undefined = this.#builder.openElements.current;
    while (open && open !== node) open = open.parent;
    return open === node;
  }

  /**
   * Whether parsing may pause here. It may not where later markup can still change the tree: a table moves stray
   * content in front of itself, a misplaced end tag rearranges the nodes under `<b>`, and `<frameset>` replaces an
   * empty body. In SVG, a pause could part a script from its text.
   */
  #isSettled(): boolean {
    const { insertionMode, framesetOk, activeFormattingElements, openElements } = this.#builder;
    const isPlain = insertionMode === InsertionMode.IN_HEAD || (insertionMode === InsertionMode.IN_BODY && !framesetOk);
    const isHtml = (item: ParentNode, index: number): boolean =>
      index > openElements.stackTop || (item as Element).namespace === html.NS.HTML;
    if (this.#builder.isInShadowHost) return false;
    return isPlain && activeFormattingElements.newest === null && openElements.items.every(isHtml);
  }
}

function lastElement(parent: ParentNode): ParentNode {
  const child = parent.children.findLast(isTag);
  return child ? lastElement(child) : parent;
}

/** The last tag of that name that could have attributes. */
function lastTag(source: Source, name: string): number {
  let last = 0;
  for (let place = source.findTag(name, 0); place !== NOWHERE; place = source.findTag(name, place + 1))
    if (source.bytes[place + 1 + name.length] !== 0x3e) last = place;
  return last;
}

/** Makes sure that a node of a partly parsed page has all its descendants. */
export function completed<Node extends AnyNode>(node: Node): Node {
  let root: AnyNode = node;
  while (root.parent) root = root.parent;
  if (root instanceof GrowingDocument && "children" in node) root.tree.close(node);
  return node;
}
