import { type AnyNode, isComment, isDocument, isTag, isText, type ParentNode } from "domhandler";

export const NODE_TYPE = { element: 1, attribute: 2, text: 3, comment: 8, document: 9 } as const;

/** As much of the W3C DOM as the `xpath` package reads. */
export class XPathNode {
  readonly nodeType: number;
  readonly nodeName: string;
  /** The position in document order. An element's attributes lie between it and the next whole number. */
  readonly order: number;
  readonly parentNode: XPathNode | null;
  /** For an attribute, its element. */
  readonly node: AnyNode;
  firstChild: XPathNode | null = null;
  previousSibling: XPathNode | null = null;
  nextSibling: XPathNode | null = null;
  #attributes: Attributes | undefined;

  constructor(node: AnyNode, type: number, name: string, order: number, parent: XPathNode | null) {
    this.nodeType = type;
    this.nodeName = name;
    this.order = order;
    this.parentNode = parent;
    this.node = node;
  }

  get nodeValue(): string | undefined {
    if (this.nodeType === NODE_TYPE.attribute && isTag(this.node)) return this.node.attribs[this.nodeName];
    return isText(this.node) || isComment(this.node) ? this.node.data : undefined;
  }

  get attributes(): Attributes | undefined {
    if (this.nodeType !== NODE_TYPE.element || !isTag(this.node)) return undefined;
    this.#attributes ??= new Attributes(this, Object.keys(this.node.attribs));
    return this.#attributes;
  }

  get ownerElement(): XPathNode | null {
    return this.nodeType === NODE_TYPE.attribute ? this.parentNode : null;
  }

  get ownerDocument(): XPathNode {
    return this.parentNode?.ownerDocument ?? this;
  }

  /** For `id()`. */
  getElementById(id: string): XPathNode | undefined {
    if (this.nodeType === NODE_TYPE.element && isTag(this.node) && this.node.attribs.id === id) return this;
    for (let child = this.firstChild; child; child = child.nextSibling) {
      const found = child.getElementById(id);
      if (found) return found;
    }
    return undefined;
  }

  /** For `lang()`, which asks for `xml:lang`: HTML has no such attribute. */
  getAttributeNodeNS(): null {
    return null;
  }

  /** The package calls this to sort nodes: 2 means that `other` comes first, 4 that it follows. */
  compareDocumentPosition(other: XPathNode): number {
    return other.order < this.order ? 2 : 4;
  }
}

class Attributes {
  readonly length: number;
  readonly #owner: XPathNode;
  readonly #names: string[];
  readonly #nodes: XPathNode[] = [];

  constructor(owner: XPathNode, names: string[]) {
    this.length = names.length;
    this.#owner = owner;
    this.#names = names;
  }

  item(index: number): XPathNode {
    const { node, order } = this.#owner;
    const place = order + (index + 1) / (this.length + 1);
    this.#nodes[index] ??= new XPathNode(node, NODE_TYPE.attribute, this.#names[index] as string, place, this.#owner);
    return this.#nodes[index];
  }
}

const VIEW = Symbol("XPath view");

/** The context node for `root`. An element becomes the only child of a document of its own. */
export function xpathView(root: ParentNode & { [VIEW]?: XPathNode }): XPathNode {
  root[VIEW] ??= buildView(root);
  return root[VIEW];
}

function buildView(root: ParentNode): XPathNode {
  let order = 0;
  const viewOf = (node: AnyNode, parent: XPathNode): XPathNode | undefined => {
    if (isText(node)) return new XPathNode(node, NODE_TYPE.text, "#text", ++order, parent);
    if (isComment(node)) return new XPathNode(node, NODE_TYPE.comment, "#comment", ++order, parent);
    if (!isTag(node)) return undefined;
    return withChildren(new XPathNode(node, NODE_TYPE.element, node.name, ++order, parent), node.children);
  };
  const withChildren = (parent: XPathNode, children: AnyNode[]): XPathNode => {
    let previous: XPathNode | null = null;
    for (const child of children) {
      const view = viewOf(child, parent);
      if (!view) continue;
      view.previousSibling = previous;
      if (previous) previous.nextSibling = view;
      else parent.firstChild = view;
      previous = view;
    }
    return parent;
  };
  const document = new XPathNode(root, NODE_TYPE.document, "#document", 0, null);
  return isDocument(root)
    ? withChildren(document, root.children)
    : (withChildren(document, [root]).firstChild as XPathNode);
}
