import { type CompiledSpec, compileSpec } from "../extract/compile.ts";
import { extractPage, pageResult } from "../extract/extract.ts";
import { OverLimitError } from "../model/limits.ts";
import type { PageInput, PageResult, ReadOptions } from "../model/page.ts";
import { Page } from "../page/page.ts";
import type { Spec } from "../spec/spec.ts";
import { withinTimeLimit } from "./time-limit.ts";

const compiledSpecs = new WeakMap<Spec, CompiledSpec>();

/** How every command runs the extractor. Several specs may be given one `Page`, and then share its parse. */
export async function readPage(spec: Spec, input: PageInput | Page, options: ReadOptions = {}): Promise<PageResult> {
  const page = input instanceof Page ? input : new Page(input);
  const compiled = compiledSpecs.get(spec) ?? compileSpec(spec);
  compiledSpecs.set(spec, compiled);
  try {
    // The copy matters: a substring of the page would keep the whole page in memory.
    return structuredClone(withinTimeLimit(() => extractPage(compiled, page, options)));
  } catch (error) {
    if (!(error instanceof OverLimitError)) throw error;
    page.forget();
    return pageResult(spec, page.input, { outcome: "over_limit", reason: error.message });
  }
}
