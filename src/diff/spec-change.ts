import { canonicalJson } from "../model/canonical.ts";
import { remember } from "../model/collections.ts";
import type { LoadedSpec } from "../spec/loaded-spec.ts";

/** One spec before and after. It is new, deleted, or kept, perhaps under another name. */
export interface SpecChange {
  before?: LoadedSpec;
  after?: LoadedSpec;
}

export interface RenameClues {
  /** Whether the base has a spec of this name. */
  wasSpec(name: string): boolean;
  /** The digests of a spec's fixtures. They are asked for only where nothing cheaper settles a rename. */
  pagesBefore(name: string): string[];
  pagesAfter(name: string): string[];
}

/**
 * Joins each deleted spec to the new one that takes its place, so that a rename cannot escape the comparison with the
 * base. The heir is the new spec that names it in `renamed_from`, else one for its site, else one with any of its pages.
 */
export function pairRenames(specChanges: SpecChange[], clues: RenameClues): SpecChange[] {
  const changes = specChanges.map((change) => ({ ...change }));
  const pagesAfter = new Map<string, string[]>();
  for (const deleted of changes) {
    const { before: old } = deleted;
    if (!old?.own || deleted.after) continue;
    const namesAnother = (former = ""): boolean => former !== old.name && clues.wasSpec(former);
    const arrivals = changes.filter(
      ({ before, after }) => !before && after?.own && !namesAnother(after.own.renamed_from),
    );
    const sameFields = arrivals.filter(
      ({ after }) => canonicalJson(after?.own?.fields) === canonicalJson(old.own?.fields),
    );
    let oldPages: Set<string> | undefined;
    const sharesPage = (name: string): boolean =>
      remember(pagesAfter, name, () => clues.pagesAfter(name)).some((page) => {
        oldPages ??= new Set(clues.pagesBefore(old.name));
        return oldPages.has(page);
      });
    const heir =
      arrivals.find(({ after }) => after?.own?.renamed_from?.normalize("NFC") === old.name) ??
      [...sameFields, ...arrivals].find(({ after }) => after?.own?.site === old.own?.site) ??
      arrivals.find(({ after }) => after && sharesPage(after.name));
    if (heir) [heir.before, deleted.before] = [old, undefined];
  }
  return changes.filter(({ before, after }) => before || after);
}
