import { SitespecError } from "../../model/diagnostic.ts";
import { suggestChoice } from "../../model/spelling.ts";
import { quote } from "../../model/text.ts";
import { MAX_LEVELS } from "../../repo/load-spec.ts";
import type { Repository } from "../../repo/repository.ts";
import { type LoadedSpec, requireSpec } from "../../spec/loaded-spec.ts";
import type { DraftRequest } from "../../suggest/shop/request.ts";

export function parentOf(repository: Repository, { extends: name }: DraftRequest): LoadedSpec | undefined {
  if (name === undefined) return undefined;
  if (!repository.specFiles.has(name))
    throw new SitespecError({
      code: "unknown-parent",
      message: `there is no spec named ${quote(name)}`,
      help: suggestChoice(name, repository.names),
    });
  const parent = repository.load(name);
  const { extends: above } = requireSpec(parent);
  if (above !== undefined && repository.load(above).own?.extends !== undefined)
    throw new SitespecError({
      code: "extends-too-deep",
      message: `${quote(name)} is the last of ${MAX_LEVELS} levels`,
      help: `extend ${quote(above)} instead`,
    });
  return parent;
}
