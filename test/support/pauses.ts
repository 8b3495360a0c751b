import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";
import { onTestFinished } from "vitest";

const sleep = timers.setTimeout;

function setSleep(replacement: typeof sleep) {
  timers.setTimeout = replacement;
  syncBuiltinESMExports();
}

/**
 * Until the test ends, the pauses between requests to git's remote or to GitHub take no time in this process. Returns
 * the pauses asked for, in milliseconds. A wait with options, such as a shop's pace, is held against the clock, and
 * stays real.
 */
export function skipPauses() {
  const pauses: number[] = [];
  setSleep((milliseconds, ...rest) => {
    if (rest.length > 0) return sleep(milliseconds, ...rest);
    pauses.push(milliseconds);
    return sleep(0);
  });
  onTestFinished(() => setSleep(sleep));
  return pauses;
}
