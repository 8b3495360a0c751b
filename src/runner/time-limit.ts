import { createContext, Script } from "node:vm";
import { LIMITS, OverLimitError } from "../model/limits.ts";

const script = new Script("work()");
let context: { work?: () => unknown } | undefined;

/** Runs synchronous work on a page, and throws `OverLimitError` when it takes too long. This interrupts even a regex. */
export function withinTimeLimit<T>(work: () => T, milliseconds: number = LIMITS.pageMilliseconds): T {
  context ??= createContext({});
  context.work = work;
  try {
    return script.runInContext(context, { timeout: milliseconds }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new OverLimitError(
      `reading the page took longer than the limit of ${milliseconds / 1000} s; the usual cause is a pattern that starts with \`.*\` or nests quantifiers`,
    );
  } finally {
    context.work = undefined;
  }
}
