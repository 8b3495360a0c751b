import { shellWord } from "./text.ts";

export const DEFAULT_STATE_BRANCH = "sitespec-state";

/** The options that say where the monitor's state is. A job may pass on state that is already open, as an object. */
export interface StateLocation {
  state?: string | object;
  stateBranch?: string | boolean;
}

/** What to end a command with so that it reaches the same state, such as ` --state-branch`. Empty for the default folder. */
export function stateFlagOf({ state, stateBranch }: StateLocation): string {
  if (stateBranch === true || stateBranch === DEFAULT_STATE_BRANCH) return " --state-branch";
  if (stateBranch) return ` --state-branch ${shellWord(stateBranch)}`;
  return typeof state === "string" ? ` --state ${shellWord(state)}` : "";
}
