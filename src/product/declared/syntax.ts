import type { Page } from "../../page/page.ts";
import type { Scope } from "../scope.ts";
import type { Graph } from "./graph.ts";

export type SyntaxName = "JSON-LD" | "microdata";

/** One way to write schema.org items in a page. */
export interface Syntax {
  name: SyntaxName;
  /** The items in scope. `intact` is given where some had to be repaired, and leaves those out. */
  graphs(scope: Scope): { graph: Graph; intact?: Graph };
  /** The item that a match of `records.each` is, if it is one. */
  ownItem(scope: Scope): unknown;
  scopeOf(page: Page, value: unknown): Scope | undefined;
}
