import { splitName } from "./names.ts";
import { CHOICE_WORDS } from "./vocabulary/rule-names.ts";

/** Whether a required marker says whose prices a page must have, such as one store's, and not how it is laid out. */
export function namesChoice(marker: string): boolean {
  return /:i?contains\(|:checked|:selected/i.test(marker) || splitName(marker).some((word) => CHOICE_WORDS.has(word));
}

export function lacksChoice(required: string[] | undefined, missing: string | undefined): boolean {
  return missing !== undefined && required?.includes(missing) === true && namesChoice(missing);
}
