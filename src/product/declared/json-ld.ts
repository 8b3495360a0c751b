import { streamIn } from "../embedded/embedded.ts";
import { earlyScripts, jsonLdIn, next } from "../embedded/formats/next.ts";
import { type JsonBlock, readJsonBlocks } from "../embedded/json-text.ts";
import { withinDepth } from "../embedded/json-value.ts";
import { scriptsIn, scriptsWithAny } from "../embedded/scripts.ts";
import { memoIn, type Scope } from "../scope.ts";
import { Graph } from "./graph.ts";
import type { Syntax } from "./syntax.ts";

export const jsonLd: Syntax = {
  name: "JSON-LD",
  graphs: (scope) =>
    memoIn(scope, "json-ld", () => {
      const blocks = blocksIn(scope);
      const intact = blocks.filter(({ repaired }) => !repaired);
      const graphOf = (kept: JsonBlock[]): Graph =>
        new Graph(
          "JSON-LD",
          kept.map(({ value }) => value),
        );
      return { graph: graphOf(blocks), intact: intact.length < blocks.length ? graphOf(intact) : undefined };
    }),
  ownItem: ({ data }: Scope) => data,
  scopeOf: (page, value) => ({ page, data: withinDepth(value) }),
};

function blocksIn(scope: Scope): JsonBlock[] {
  const texts = scriptsIn(scope, "ld+json")
    .filter(({ attributes }) => /^\s*application\/ld\+json/i.test(attributes.type ?? ""))
    .map(({ text }) => text);
  const blocks = texts.flatMap(readJsonBlocks);
  // Next.js repeats the markup's scripts in its data, which takes many times longer to read.
  if (blocks.length > 0 && texts.some((text) => text.includes('"offers"'))) return blocks;
  const data = [earlyScripts(scriptsWithAny(scope, ["__next_s"])), streamIn(scope, next.stream)];
  const compact = (text: string): string => text.replace(/\s+/g, "");
  const toRender = new Map(jsonLdIn(data).map((text) => [compact(text), text]));
  if (toRender.size > 0) for (const text of texts) toRender.delete(compact(text));
  return [...blocks, ...[...toRender.values()].flatMap(readJsonBlocks)];
}
