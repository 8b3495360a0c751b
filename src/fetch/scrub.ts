import type { FetchAttempt, Fetcher, FetchFailure } from "../model/fetch.ts";
import { secretSpellings } from "../page/redact.ts";

const MASK = "REDACTED";
/** The word at which `quote` cut a long text. */
const CUT_WORD = /[^\s`]*…`/g;

/** A shop may echo a secret in a page or a redirect. Removing it here keeps it out of all that is made from them. */
export function withoutSecrets(fetcher: Fetcher, secrets: string[]): Fetcher {
  const spellings = secretSpellings(secrets);
  if (spellings.length === 0) return fetcher;

  const scrub = (text: string): string => spellings.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  // Half a secret would not be recognised.
  const scrubFailure = (failure: FetchFailure): FetchFailure => ({
    ...failure,
    message: scrub(failure.message).replace(CUT_WORD, "…`"),
  });
  return {
    async fetch(url, options = {}) {
      const onAttempt = (attempt: FetchAttempt): void =>
        options.onAttempt?.(attempt.failure ? { ...attempt, failure: scrubFailure(attempt.failure) } : attempt);
      const result = await fetcher.fetch(url, { ...options, onAttempt });
      if (!result.ok) return { ...result, failure: scrubFailure(result.failure) };
      // Latin-1 maps bytes to characters one to one, so the page's own encoding is untouched.
      const bytes = Buffer.from(scrub(Buffer.from(result.page.bytes).toString("latin1")), "latin1");
      return { ...result, page: { ...result.page, url: scrub(result.page.url), bytes } };
    },
  };
}
