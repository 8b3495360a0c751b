import type { LoadedSpec } from "../spec/loaded-spec.ts";

/** One spec before and after. It is new, deleted, or kept, perhaps under another name. */
export interface SpecChange {
  before?: LoadedSpec;
  after?: LoadedSpec;
}
