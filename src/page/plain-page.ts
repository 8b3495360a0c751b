// What `fast/` must answer, written the slow and obvious way. The tests hold the two to the same results.
import { type CheerioAPI, load } from "cheerio";
import { type AnyNode, type Document, type Element, hasChildren, isTag, isText, type ParentNode } from "domhandler";
import { prepend, removeElement } from "domutils";
import { html, parse, type TreeAdapter } from "parse5";
import { adapter, type Htmlparser2TreeAdapterMap } from "parse5-htmlparser2-tree-adapter";
import { Page, type Query, type Script } from "./page.ts";
import type { Selector } from "./selector.ts";

/** The adapter's types are those of an older parse5. */
const treeAdapter = adapter as unknown as TreeAdapter<Htmlparser2TreeAdapterMap>;
const SHADOW_HOSTS = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

/** A page that parse5 parses whole, and cheerio searches. */
export class PlainPage extends Page {
  get $(): CheerioAPI {
    return this.memo("plain tree", () => {
      const document = parse(this.text, { treeAdapter });
      resolveTemplates(document);
      return load(document);
    });
  }

  override includes(ascii: string): boolean {
    return this.text.includes(ascii);
  }

  override get document(): Document {
    return this.$.root()[0] as Document;
  }

  override first(selector: Selector): Element | undefined {
    return this.all(selector)[0];
  }

  override find({ test }: Query): Element | undefined {
    return this.#select("*").find(test);
  }

  override all({ source }: Selector): Element[] {
    return this.#select(source);
  }

  override scripts(containing = ""): Script[] {
    return this.#rawText("script").filter(({ attributes, text }) =>
      [...Object.entries(attributes).flat(), text].some((part) =>
        part.toLowerCase().includes(containing.toLowerCase()),
      ),
    );
  }

  override styles(): Script[] {
    return this.#rawText("style");
  }

  #select(selector: string): Element[] {
    return this.$(selector).toArray().filter(isTag);
  }

  #rawText(tag: string): Script[] {
    return this.#select(tag).map(({ attribs, children }) => ({
      attributes: attribs,
      text: children.map((node) => (isText(node) ? node.data : "")).join(""),
    }));
  }
}

/** Opens declarative shadow roots, and empties other templates, as a browser's are. */
function resolveTemplates(parent: ParentNode): void {
  if (isHtml(parent) && SHADOW_HOSTS.test(parent.name)) openShadowRoot(parent);
  for (const child of parent.children) {
    if (isTemplate(child)) child.children = [];
    else if (hasChildren(child)) resolveTemplates(child);
  }
}

function openShadowRoot(host: Element): void {
  const template = host.children
    .filter(isTemplate)
    .find(({ attribs }) => /^(open|closed)$/i.test(attribs.shadowrootmode ?? attribs.shadowroot ?? ""));
  if (!template) return;
  const content = template.children[0] as Document;
  const filled = host.children
    .filter((node) => node !== template && (isTag(node) || (isText(node) && node.data.trim() !== "")))
    .map((node) => (isTag(node) ? (node.attribs.slot ?? "") : ""));
  for (const element of elementsUnder(content))
    if (element.name === "slot" && filled.includes(element.attribs.name ?? "")) element.children = [];
  for (const node of [...content.children]) prepend(template, node);
  removeElement(template);
}

function elementsUnder(parent: ParentNode): Element[] {
  return parent.children.filter(isTag).flatMap((child) => [child, ...(isTemplate(child) ? [] : elementsUnder(child))]);
}

function isHtml(node: AnyNode): node is Element {
  return isTag(node) && node.namespace === html.NS.HTML;
}

function isTemplate(node: AnyNode): node is Element & { name: "template" } {
  return isHtml(node) && node.name === "template";
}
