import { createContext, Script } from "node:vm";
import { LIMITS, OverLimitError } from "../model/limits.ts";

const script = new Script("work()");
let context: { work?: () => unknown } | undefined;

let isWatched = false;

/**
 * Runs synchronous work on a page, and throws `OverLimitError` when it takes too long. This interrupts even a
 * regex. A call inside another is under the outer one's limit.
 */
export function withinTimeLimit<T>(work: () => T, milliseconds: number = LIMITS.pageMilliseconds): T {
  if (isWatched) return work();
  context ??= createContext({});
  context.work = work;
  isWatched = true;
  try {
    return script.runInContext(context, { timeout: milliseconds }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new OverLimitError(
      `reading the page took longer than the limit of ${milliseconds / 1000} s; the usual cause is a pattern that starts with \`.*\` or nests quantifiers`,
    );
  } finally {
    context.work = undefined;
    isWatched = false;
  }
}
