/** Splits the words of `sitespec confirm`, which are specs and then ids. The first is always a spec. */
export function specsAndIds(
  words: string[],
  isSpec: (word: string) => boolean,
  all = false,
): { specs: string[]; ids: string[] } {
  // Without `--all` the last word is an id, even that of a product which is named like a spec.
  const firstId = words.findIndex(
    (word, index) => index > 0 && (!isSpec(word) || (!all && index === words.length - 1)),
  );
  return firstId < 0 ? { specs: words, ids: [] } : { specs: words.slice(0, firstId), ids: words.slice(firstId) };
}
