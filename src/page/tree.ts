import type { Document } from "domhandler";
import { parse } from "parse5";
import { adapter } from "parse5-htmlparser2-tree-adapter";
import { LIMITS, OverLimitError } from "../model/limits.ts";

export function parseTree(html: string): Document {
  let depth = 0;
  let elements = 0;
  const contents = new Map<unknown, unknown>();
  const treeAdapter = {
    ...adapter,
    setTemplateContent: (template: unknown, content: unknown) => contents.set(template, content),
    getTemplateContent: (template: unknown) => contents.get(template),
    onElementCreated() {
      if (++elements > LIMITS.pageElements)
        throw new OverLimitError(`the page has more elements than the limit of ${LIMITS.pageElements}`);
    },
    onItemPush() {
      if (++depth > LIMITS.pageDepth)
        throw new OverLimitError(`the page's elements nest deeper than the limit of ${LIMITS.pageDepth}`);
    },
    onItemPop: () => depth--,
  };
  return parse(html, { treeAdapter: treeAdapter as never }) as unknown as Document;
}
