import { type ChildNode, Comment, Document, type Element, isText, type ParentNode, Text } from "domhandler";
import { type html, Parser, type Token, type TreeAdapter } from "parse5";
import { adapter, type Htmlparser2TreeAdapterMap } from "parse5-htmlparser2-tree-adapter";
import { LIMITS } from "../../model/limits.ts";
import { checkAttributeCount, UnreadTag } from "./attributes.ts";
import { PageElement } from "./nodes.ts";
import { refuse } from "./refuse.ts";
import { isShadowRoot, mayHostShadowRoot, openShadowRoot, type Template } from "./shadow-roots.ts";

/** parse5's tree builder, which is the browser's, making domhandler nodes within the page limits. */
export class TreeBuilder extends Parser<Htmlparser2TreeAdapterMap> {
  elements = 0;
  #parts = 0;
  /** Elements whose shadow root is still in its template, outer ones first. */
  readonly #hosts = new Set<ParentNode>();

  constructor(document: Document) {
    super({ treeAdapter }, document);
  }

  get isInForeignContent(): boolean {
    return this.currentNotInHTML;
  }

  /** A shadow root is put in place once its host is complete, since any later child may fill one of its slots. */
  get isInShadowHost(): boolean {
    const { items, stackTop } = this.openElements;
    return this.#hosts.size > 0 && items.some((item, index) => index <= stackTop && this.#hosts.has(item));
  }

  openShadowRoots(): void {
    for (const host of this.#hosts) openShadowRoot(host);
    this.#hosts.clear();
  }

  override _insertTemplate(token: Token.TagToken): void {
    super._insertTemplate(token);
    const template = this.openElements.current as Element;
    const host = template.parent;
    if (host && mayHostShadowRoot(host) && isShadowRoot(template)) this.#hosts.add(host);
  }

  override _createElement(name: string, namespace: html.NS, attributes: Token.Attribute[]): Element {
    if (++this.elements > LIMITS.pageElements) refuse("elements", LIMITS.pageElements);
    checkAttributeCount(attributes.length);
    this.#count(attributes[0] instanceof UnreadTag ? attributes[0].value.length >> 4 : attributes.length);
    return new PageElement(name, namespace, attributes);
  }

  override onItemPush(node: ParentNode, tagId: number, isTop: boolean): void {
    if (this.openElements.depth > LIMITS.pageDepth) refuse("levels of nesting depth", LIMITS.pageDepth);
    super.onItemPush(node, tagId, isTop);
  }

  override onCharacter(token: Token.CharacterToken): void {
    this.#count(1);
    super.onCharacter(token);
  }

  override onWhitespaceCharacter(token: Token.CharacterToken): void {
    this.#count(1);
    super.onWhitespaceCharacter(token);
  }

  override onComment(token: Token.CommentToken): void {
    this.#count(1);
    super.onComment(token);
  }

  #count(parts: number): void {
    this.#parts += parts;
    if (this.#parts > LIMITS.pageParts) refuse("attributes, comments and pieces of text", LIMITS.pageParts);
  }
}

export function appendChild(parent: ParentNode, node: ChildNode): void {
  const { children } = parent;
  node.parent = parent;
  if (children.length === 0) {
    // Pushing would reserve room for 16 more, and most elements have one child.
    parent.children = [node];
    return;
  }
  const last = children[children.length - 1] as ChildNode;
  last.next = node;
  node.prev = last;
  children.push(node);
}

function insertBefore(parent: ParentNode, node: ChildNode, reference: ChildNode): void {
  Object.assign(node, { parent, prev: reference.prev, next: reference });
  if (reference.prev) reference.prev.next = node;
  reference.prev = node;
  parent.children.splice(parent.children.lastIndexOf(reference), 0, node);
}

/** The stock adapter searches children from the start, which is quadratic: the parser works at their end. */
const treeAdapter: TreeAdapter<Htmlparser2TreeAdapterMap> = {
  ...(adapter as unknown as TreeAdapter<Htmlparser2TreeAdapterMap>),
  createCommentNode: (data) => new Comment(data),
  createDocumentFragment: () => new Document([]),
  // As in a browser, a template's content is not among its children.
  setTemplateContent: (template, content) => Object.assign(template, { content }),
  getTemplateContent: (template) => (template as Template).content,
  appendChild,
  insertBefore,
  detachNode(node) {
    const { parent, prev, next } = node;
    if (prev) prev.next = next;
    if (next) next.prev = prev;
    parent?.children.splice(parent.children.lastIndexOf(node), 1);
    Object.assign(node, { parent: null, prev: null, next: null });
  },
  insertText(parent, text) {
    const last = parent.children.at(-1);
    if (last && isText(last)) last.data += text;
    else appendChild(parent, new Text(text));
  },
  insertTextBefore(parent, text, reference) {
    if (reference.prev && isText(reference.prev)) reference.prev.data += text;
    else insertBefore(parent, new Text(text), reference);
  },
  adoptAttributes(element, attributes) {
    const { list, attribs } = element as PageElement;
    for (const attribute of attributes.filter(({ name }) => !(name in attribs))) {
      attribs[attribute.name] = attribute.value;
      checkAttributeCount(list.push(attribute));
    }
  },
};
