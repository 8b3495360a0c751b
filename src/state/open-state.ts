// The monitor's state while a job has it open: a plain folder, or a scratch copy of the state branch.

import { completeCopy, isLeftCopy } from "../git/left-copy.ts";
import type { StateBranch } from "../git/state-branch.ts";
import { siteAt } from "../git/state-layout.ts";
import { type Diagnostic, SitespecError } from "../model/diagnostic.ts";
import { quote, truncate } from "../model/text.ts";
import { fetchNeeded, isSpare, type StateNeed } from "./needs.ts";

/** Monitor state that a job is working on. For a plain folder, its methods do nothing. */
export interface OpenState {
  /** An absolute path. The folder may not exist yet. */
  folder: string;
  /** The branch that the folder is a copy of, if it is one. */
  branch?: string;
  /** Brings more of the branch's files into the folder. */
  fetch(need: StateNeed): Promise<void>;
  /** Before a long run of these sites: throws unless it can be saved, and takes over what a killed run left. */
  beginRun(sites: string[]): Promise<void>;
  /** Pushes the folder's changes to the branch. `underWay`: a run is still writing its checkpoints. */
  save(message: string, options?: { underWay?: boolean }): Promise<void>;
  /** The sites whose changes the saves so far could not push: another run got there first, or `origin` refused a file. */
  unsavedSites(): string[];
  /** Whether a save found that another run had changed the hooks' or the issues' notes first. */
  isOvertaken(): boolean;
  /** Straight after such a save: takes that run's notes and sites into the folder. */
  catchUp(): Promise<void>;
  /** What saves have left out since the last call. */
  takeWarnings(): Diagnostic[];
}

export type StateJob<Result> = (state: OpenState) => Result | Promise<Result>;

const nothing = async (): Promise<void> => {};

const READ_ONLY = {
  beginRun: nothing,
  save: nothing,
  isOvertaken: () => false,
  catchUp: nothing,
  unsavedSites: () => [],
  takeWarnings: () => [],
};

/**
 * For the notes that all runs share. `attempt` writes them and saves, and gives undefined where it was overtaken. It is
 * then made again, on the other run's notes and sites.
 */
export async function untilNotOvertaken<Result>(
  state: OpenState,
  attempt: () => Promise<Result | undefined>,
): Promise<Result> {
  for (;;) {
    const result = await attempt();
    if (result !== undefined) return result;
    await state.catchUp();
  }
}

export function requireTip({ name, tip }: StateBranch): string {
  if (tip.commit) return tip.commit;
  throw new SitespecError({
    code: "no-state-branch",
    message: `\`origin\` has no branch ${quote(name)}`,
    help: "the first scheduled run creates it; put spec names before `--state-branch`, which takes the next word as the branch",
  });
}

/** `root` is in the git repository that a copy left by the Action fetches its other files from. */
export function inFolder(root: string, folder: string): OpenState {
  const fetch = (need: StateNeed): Promise<void> =>
    fetchNeeded(folder, need, (isWanted) => completeCopy(root, folder, isWanted));
  return { folder, fetch: isLeftCopy(folder) ? fetch : nothing, ...READ_ONLY };
}

/** State that a caller has opened. A library user need give only its folder. */
export function alreadyOpen(state: Partial<OpenState> & Pick<OpenState, "folder">, canWrite: boolean): OpenState {
  return { fetch: nothing, ...READ_ONLY, ...state, ...(!canWrite && READ_ONLY) };
}

/** Runs a job on a copy of the branch, and saves nothing. */
export async function readBranch<Result>(
  branch: StateBranch,
  job: StateJob<Result>,
  mustExist: boolean,
): Promise<Result> {
  // `export | head` ends the process in the middle of the job.
  const remove = (): void => branch.remove();
  process.once("exit", remove);
  try {
    if (mustExist) requireTip(branch);
    return await job({ ...onBranch(branch), ...READ_ONLY });
  } finally {
    process.off("exit", remove);
    remove();
  }
}

function onBranch(branch: StateBranch): OpenState {
  const { folder } = branch.copy;
  let queue = Promise.resolve();
  const inTurn = (work: () => Promise<void>): Promise<void> => {
    queue = queue.then(work, work);
    return queue;
  };
  const needs = new Set<StateNeed>();
  const fetch = (need: StateNeed): Promise<void> => {
    needs.add(need);
    return fetchNeeded(folder, need, (isWanted) => branch.fetch(isWanted));
  };
  const catchUp = async (): Promise<void> => {
    await branch.catchUp();
    for (const need of needs) await fetch(need);
  };
  return {
    folder,
    branch: branch.name,
    fetch: (need) => inTurn(() => fetch(need)),
    isOvertaken: () => branch.overtaken.length > 0,
    catchUp: () => inTurn(catchUp),
    beginRun: (sites) => inTurn(() => branch.beginRun(sites)),
    save: (message, options) => inTurn(() => branch.save(message, options).then(() => branch.copy.evict(isSpare))),
    unsavedSites: () => [...branch.conflicts, ...branch.withheld.keys()].flatMap((entry) => siteAt(entry) ?? []),
    takeWarnings: () => branch.warnings.splice(0),
  };
}

/** Runs a job on a copy of the branch, and saves its changes, even where the job fails. */
export async function writeBranch<Result>(branch: StateBranch, job: StateJob<Result>): Promise<Result> {
  const state = onBranch(branch);
  const [outcome] = await Promise.allSettled([job(state)]);
  const message = `the unsaved state is kept in ${quote(state.folder, 300)}`;
  const kept: Diagnostic = { code: "state-not-saved", severity: "notice", message };
  await state.save("Save the monitor's state").catch((error) => {
    throw error instanceof SitespecError ? new SitespecError([...error.diagnostics, kept]) : error;
  });
  if (branch.withheld.size === 0) branch.remove();
  if (outcome.status === "rejected") throw outcome.reason;
  const unsaved = [
    ...(branch.conflicts.length > 0 ? [conflict(branch)] : []),
    ...(branch.withheld.size > 0 ? [...branch.withheld.values(), kept] : []),
  ];
  if (unsaved.length === 0) return outcome.value;
  // A save on the way may have warned of what is now the error.
  const warnings = state.takeWarnings().filter(({ code }) => !unsaved.some((error) => error.code === code));
  throw new SitespecError([...unsaved, ...warnings]);
}

function conflict({ name, conflicts }: StateBranch): Diagnostic {
  const sites = truncate(conflicts.map((site) => quote(site)).join(", "), 500);
  return {
    code: "state-conflict",
    severity: "error",
    message: `another run changed ${sites} on ${quote(name)} at the same time. Its changes were kept and this run's were not; all else was saved`,
    help: "run the command again, and keep workflows that write the state in one `concurrency` group",
  };
}
