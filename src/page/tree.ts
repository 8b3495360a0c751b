import type { Document } from "domhandler";
import { parse } from "parse5";
import { adapter } from "parse5-htmlparser2-tree-adapter";

export function parseTree(html: string): Document {
  return parse(html, { treeAdapter: adapter as never }) as unknown as Document;
}
