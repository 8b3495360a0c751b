import { join, resolve } from "node:path";
import type { GitCredentials } from "../git/credentials.ts";
import { StateBranch } from "../git/state-branch.ts";
import { type Diagnostic, SitespecError } from "../model/diagnostic.ts";
import { quote, truncate } from "../model/text.ts";
import { findRoot } from "../repo/open.ts";
import type { JobOptions } from "./options.ts";

export const DEFAULT_STATE_BRANCH = "sitespec-state";

/** Monitor state that a job is working on. */
export interface OpenState {
  /** An absolute path. The folder may not exist yet. */
  folder: string;
  /** The branch that the folder is a temporary copy of, if it is one. */
  branch?: string;
  /** Pushes the folder's changes to the branch. Does nothing for a plain folder, or without write access. */
  save(message: string): Promise<void>;
}

export interface StateOptions extends JobOptions {
  /** The state folder, relative to `cwd`, or state that is already open. Default: `.sitespec/` beside the specs. */
  state?: string | OpenState;
  /** Use this branch of `origin` in place of a folder; `true` means `sitespec-state`. */
  stateBranch?: string | boolean;
}

/** `preview` is for dry runs: it saves nothing, like `read`, but takes a missing branch for empty state. */
export type StateAccess = "read" | "preview" | "write";

/** Runs a job on the state that the options name. With `write`, its changes are saved when it ends, also by failing. */
export async function withState<Result>(
  options: StateOptions & { credentials?: GitCredentials },
  access: StateAccess,
  job: (state: OpenState) => Result | Promise<Result>,
): Promise<Result> {
  const { cwd = ".", state, stateBranch } = options;
  const saveNothing = async (): Promise<void> => {};
  if (typeof state === "object") return job(access === "write" ? state : { ...state, save: saveNothing });
  if (stateBranch === undefined || stateBranch === false) {
    const folder = state === undefined ? join(findRoot(cwd), ".sitespec") : resolve(cwd, state);
    return job({ folder, save: saveNothing });
  }
  if (state !== undefined) {
    throw new SitespecError({
      code: "two-states",
      message: "both a state folder and a state branch were given",
      help: "use either `--state` or `--state-branch`",
    });
  }
  const name = stateBranch === true ? DEFAULT_STATE_BRANCH : stateBranch;
  const branch = await StateBranch.fetch(findRoot(cwd), name, options.credentials);
  if (access === "write") return writeBranch(branch, job);
  // `export | head` ends the process in the middle of the job.
  const remove = (): void => branch.remove();
  process.once("exit", remove);
  try {
    if (access === "read" && !branch.exists) throw noBranch(name);
    return await job({ folder: branch.folder, branch: name, save: saveNothing });
  } finally {
    process.off("exit", remove);
    remove();
  }
}

async function writeBranch<Result>(
  branch: StateBranch,
  job: (state: OpenState) => Result | Promise<Result>,
): Promise<Result> {
  let saving = Promise.resolve();
  const save = (message: string): Promise<void> => {
    const next = (): Promise<void> => branch.save(message);
    saving = saving.then(next, next);
    return saving;
  };
  const [outcome] = await Promise.allSettled([
    branch.requirePushAccess().then(() => job({ folder: branch.folder, branch: branch.name, save })),
  ]);
  await save("Save the monitor's state").catch((error) => {
    if (!(error instanceof SitespecError)) throw error;
    const message = `the unsaved state is kept in ${quote(branch.folder, 300)}`;
    throw new SitespecError([...error.diagnostics, { code: "state-not-saved", severity: "notice", message }]);
  });
  branch.remove();
  if (outcome.status === "rejected") throw outcome.reason;
  const unsaved = [...(branch.conflicts.size > 0 ? [conflict(branch)] : []), ...branch.oversized.map(tooLarge)];
  if (unsaved.length > 0) throw new SitespecError(unsaved);
  return outcome.value;
}

function noBranch(name: string): SitespecError {
  return new SitespecError({
    code: "no-state-branch",
    message: `\`origin\` has no branch ${quote(name)}`,
    help: "the first scheduled run creates it; put spec names before `--state-branch`, which takes the next word as the branch",
  });
}

function conflict({ name, conflicts }: StateBranch): Diagnostic {
  const sites = truncate([...conflicts].map((site) => quote(site)).join(", "), 500);
  return {
    code: "state-conflict",
    severity: "error",
    message: `another run changed ${sites} on ${quote(name)} at the same time. Its changes were kept and this run's were not; all else was saved`,
    help: "run the command again, and keep workflows that write the state in one `concurrency` group",
  };
}

function tooLarge(path: string): Diagnostic {
  return {
    code: "state-too-large",
    severity: "error",
    message: `${quote(path, 300)} is over GitHub's limit of 100 MB, so this run of its site was not saved; all else was`,
    help: "split the site's URLs among several specs, drop long text fields, or set `retention.missing_days`",
  };
}
