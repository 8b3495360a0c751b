import type { Fetcher, FetchFailure } from "../model/fetch.ts";

/** Shorter values also occur by chance, and replacing those would change prices and codes. */
const MIN_SECRET_LENGTH = 8;
/** The token within `Bearer …`, or one cookie's value. */
const TOKEN = /[^\s;,=]{16,}/g;

/** A shop may echo a secret in a page or a redirect. Removing it here keeps it out of all that is made from them. */
export function withoutSecrets(fetcher: Fetcher, secrets: string[]): Fetcher {
  const values = secrets.flatMap((secret) => [secret, ...(secret.match(TOKEN) ?? [])]);
  const spellings = values
    .filter((value) => value.length >= MIN_SECRET_LENGTH)
    .flatMap((value) => [
      value,
      encodeURIComponent(value),
      value.replaceAll("/", "\\/"),
      value.replaceAll("&", "&amp;"),
    ])
    .sort((a, b) => b.length - a.length);
  if (spellings.length === 0) return fetcher;

  const scrub = (text: string): string => spellings.reduce((rest, secret) => rest.replaceAll(secret, "REDACTED"), text);
  const scrubFailure = (failure: FetchFailure): FetchFailure => ({ ...failure, message: scrub(failure.message) });
  return {
    async fetch(url, { signal, onAttempt } = {}) {
      const result = await fetcher.fetch(url, {
        signal,
        onAttempt: (attempt) =>
          onAttempt?.(attempt.failure ? { ...attempt, failure: scrubFailure(attempt.failure) } : attempt),
      });
      if (!result.ok) return { ...result, failure: scrubFailure(result.failure) };
      // Latin-1 maps bytes to characters one to one, so the page's own encoding is untouched.
      const bytes = Buffer.from(scrub(Buffer.from(result.page.bytes).toString("latin1")), "latin1");
      return { ...result, page: { ...result.page, url: scrub(result.page.url), bytes } };
    },
  };
}
