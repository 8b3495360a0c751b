import { basename, join, resolve } from "node:path";
import type { GitCredentials } from "../git/credentials.ts";
import { noteBranch } from "../git/left-copy.ts";
import { StateBranch } from "../git/state-branch.ts";
import { SitespecError } from "../model/diagnostic.ts";
import { DEFAULT_STATE_BRANCH } from "../model/state-flag.ts";
import { findRoot, openRepository } from "../repo/open.ts";
import { specNameOf } from "../repo/repository.ts";
import { FILE_ROLES, type StateNeed } from "../state/needs.ts";
import type { OpenState, StateJob } from "../state/open-state.ts";
import { alreadyOpen, inFolder, readBranch, writeBranch } from "../state/open-state.ts";
import { openStore } from "../state/store.ts";
import { formerName } from "./former-name.ts";
import type { JobOptions } from "./options.ts";

export interface StateOptions extends JobOptions {
  /** The state folder, relative to `cwd`, or state that is already open. Default: `.sitespec/` beside the specs. */
  state?: string | (Partial<OpenState> & Pick<OpenState, "folder">);
  /** Use this branch of `origin` in place of a folder; `true` means `sitespec-state`. */
  stateBranch?: string | boolean;
}

interface OpenOptions extends StateOptions {
  spec?: string;
  specs?: string[];
  credentials?: GitCredentials;
  /** Put the branch's files in this folder, and leave them there. */
  leaveIn?: string;
}

/** `preview` is for dry runs: it saves nothing, like `read`, but takes a missing branch for empty state. */
export type StateAccess = "read" | "preview" | "write";

/**
 * Runs a job on the state that the options name. With `write`, its changes are saved when it ends, also by failing.
 * Of a branch, the job finds what it says that it needs: by default the current files of the options' specs.
 */
export async function withState<Result>(
  options: OpenOptions,
  access: StateAccess,
  job: StateJob<Result>,
  need: StateNeed = {},
): Promise<Result> {
  const { cwd = ".", state, stateBranch, spec, specs = spec === undefined ? [] : [spec] } = options;
  const words = need.sites ?? (specs.length > 0 ? specs : undefined);
  const sites = words?.flatMap((word) => [word.normalize("NFC"), specNameOf(basename(word)) ?? []].flat());
  const start: StateJob<Result> = async (open) => {
    const fetch = (more: StateNeed): Promise<void> =>
      open.fetch({ ...more, sites: more.sites && withFormerNames(cwd, open.folder, more.sites) });
    await fetch({ ...need, sites });
    return job({ ...open, fetch });
  };
  if (typeof state === "object") return start(alreadyOpen(state, access === "write"));
  if (stateBranch === undefined || stateBranch === false) {
    const root = findRoot(cwd);
    return start(inFolder(root, state === undefined ? join(root, ".sitespec") : resolve(cwd, state)));
  }
  if (state !== undefined) {
    throw new SitespecError({
      code: "two-states",
      message: "both a state folder and a state branch were given",
      help: "use either `--state` or `--state-branch`",
    });
  }
  const branch = await openBranch(options);
  return access === "write" ? writeBranch(branch, start) : readBranch(branch, start, access === "read");
}

function withFormerNames(cwd: string, folder: string, names: string[]): string[] {
  const store = openStore(folder);
  const stored = new Set(store.names());
  const absent = names.filter((name) => !stored.has(name));
  if (stored.size === 0 || absent.length === 0) return names;
  const repository = openRepository(cwd);
  return [...names, ...absent.flatMap((name) => formerName(store, repository, name) ?? [])];
}

export async function openBranch({ cwd = ".", stateBranch, credentials, leaveIn }: OpenOptions): Promise<StateBranch> {
  const name = typeof stateBranch === "string" ? stateBranch : DEFAULT_STATE_BRANCH;
  if (leaveIn) noteBranch(leaveIn, name);
  return StateBranch.open(findRoot(cwd), { name, roles: FILE_ROLES, credentials, folder: leaveIn });
}
