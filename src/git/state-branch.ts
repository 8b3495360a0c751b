import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, SitespecError } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import { BranchCopy, type Files, filesIn, pathOf, storedPaths, unfetchedFiles } from "./branch-copy.ts";
import { BranchTip, entriesIn, MARKER } from "./branch-tip.ts";
import type { GitCredentials } from "./credentials.ts";
import { folderPrefix } from "./merge-target.ts";
import { ProgressRefs } from "./progress-refs.ts";
import { gitSaid, refusedPaths, wasDeclined } from "./refusal.ts";
import { Remote } from "./remote.ts";
import { type GitResult, tryGit } from "./run.ts";
import { entryOf, SITES } from "./state-layout.ts";

type PathTest = (path: string) => boolean;

/** What the branch must know of the state's files, by path. */
export interface FileRoles {
  isCheckpoint: PathTest;
  isEvidencePage: PathTest;
  /** State is whole without it. */
  isDispensable: PathTest;
  /** Runs of any sites write it. Where two do, the first's stays, and the second catches up and writes it again. */
  isShared: PathTest;
}

export interface BranchOptions {
  name: string;
  roles: FileRoles;
  credentials?: GitCredentials;
  /** Where the files go, and stay. Default: a temporary folder. */
  folder?: string;
}

/** Monitor state on a branch of `origin`. Calls must not overlap. */
export class StateBranch {
  readonly name: string;
  readonly copy: BranchCopy;
  readonly tip: BranchTip;
  /** What saves had to leave out. The caller removes those that it has reported. */
  readonly warnings: Diagnostic[] = [];
  /** By entry: why the last save left it on the branch as it was. */
  readonly withheld = new Map<string, Diagnostic>();
  readonly #remote: Remote;
  readonly #roles: FileRoles;
  readonly #progress: ProgressRefs;
  /** The files as they were last fetched or saved. */
  #saved: Files;
  /** Files that the host refused, and that the state can do without. */
  readonly #omitted = new Set<string>();

  /** Fetches the list of the branch's files, and none of them. */
  static async open(root: string, options: BranchOptions): Promise<StateBranch> {
    const { name, credentials, folder } = options;
    if (!(await tryGit(root, ["check-ref-format", `refs/heads/${name}`])).ok) {
      throw new SitespecError({
        code: "invalid-branch",
        message: `${quote(name)} cannot be the name of a branch`,
        help: "use letters, digits, `-` and `/`",
      });
    }
    const remote = await Remote.open(root, credentials, folder);
    try {
      const prefix = await folderPrefix(root);
      const branch = new StateBranch(
        remote,
        new BranchTip(remote, name, await remote.fetchBranch(name), prefix),
        options,
      );
      if (branch.tip.commit) await branch.#refuseOthersBranch(root, prefix);
      return branch;
    } catch (error) {
      remote.remove();
      throw error;
    }
  }

  private constructor(remote: Remote, tip: BranchTip, { name, roles }: BranchOptions) {
    this.name = name;
    this.copy = new BranchCopy(remote);
    this.tip = tip;
    this.#remote = remote;
    this.#roles = roles;
    this.#progress = new ProgressRefs(remote, name);
    this.#saved = tip.commit ? filesIn(remote, tip.commit) : new Map();
  }

  async fetch(isWanted: PathTest): Promise<void> {
    const files = new Map([...unfetchedFiles(this.copy.folder)].filter(([path]) => isWanted(path)));
    await this.#remote.fetchBlobs([...files.values()].flat());
    this.copy.checkOut(files);
  }

  /**
   * Before a long run of these sites. A missing permission or a branch rule shows only in a real push, so it makes an
   * empty commit. Then it takes over the checkpoints of a run that was killed.
   */
  async beginRun(sites: string[]): Promise<void> {
    const refusal = await this.tip.push(new Map(), "Begin a run");
    if (refusal) throw this.#notPushed(refusal);
    const files = await this.#progress.find(this.#treeOf);
    const entries = new Set(sites.map((site) => SITES + site));
    const own = new Map([...files].filter(([path]) => entries.has(entryOf(path)) && this.#roles.isCheckpoint(path)));
    await this.#remote.fetchBlobs([...own.values()].flat());
    this.copy.checkOut(own);
  }

  /** Pushes what changed in the folder. While a run is `underWay`, its checkpoints stay out of the branch's history. */
  async save(message: string, { underWay = false } = {}): Promise<void> {
    const files = this.copy.scan();
    files.delete(MARKER);
    const isNewCheckpoint = ([path, blobs]: [string, string[]]): boolean =>
      this.#roles.isCheckpoint(path) && String(blobs) !== String(this.#saved.get(path));
    const checkpoints = new Map(underWay ? [...files].filter(isNewCheckpoint) : []);
    for (const path of checkpoints.keys()) copyFile(path, this.#saved, files);
    await this.#pushWhatIsAccepted(files, message);
    if (underWay) for (const one of this.withheld.values()) this.warnings.push({ ...one, severity: "warning" });
    if (!underWay) return this.#progress.clear(this.#treeOf);
    const pushed = await this.#progress.push(checkpoints, this.#treeOf);
    if (!pushed || pushed.ok) return;
    this.warnings.push({
      code: "checkpoints-not-saved",
      severity: "warning",
      message: `finished sites are saved, but the pages of unfinished ones could not be pushed: ${gitSaid(pushed)}`,
      help: "they are saved when the run ends or pauses; if it is killed first, the next run reads them again",
    });
  }

  /** The entries whose changes could not be saved, since another writer's came first. */
  get conflicts(): string[] {
    return [...this.tip.conflicts].filter((entry) => !this.#roles.isShared(entry));
  }

  /** The shared files for which another writer's came first. */
  get overtaken(): string[] {
    return [...this.tip.conflicts].filter(this.#roles.isShared);
  }

  /** Straight after a save: takes those files, and all else that others changed. The sites' new files are only listed. */
  async catchUp(): Promise<void> {
    for (const entry of this.overtaken) this.tip.conflicts.delete(entry);
    const entries = this.tip.adoptOthers((entry) => !this.withheld.has(entry));
    const isAdopted = ([path]: [string, string[]]): boolean => entries.has(entryOf(path));
    const theirs = [...filesIn(this.#remote, this.tip.commit as string)].filter(isAdopted);
    this.#saved = new Map([...[...this.#saved].filter((file) => !isAdopted(file)), ...theirs]);
    for (const entry of entries) this.copy.remove(entry);
    this.copy.list(new Map(theirs));
    await this.fetch((path) => !path.startsWith(SITES));
  }

  /** Makes the branch one commit with the same files, unless someone has pushed since it was fetched. */
  async dropHistory(): Promise<string> {
    const old = this.tip.commit as string;
    if (!/^parent /m.test(this.#remote.git(["cat-file", "commit", old]).split("\n\n")[0] ?? "")) return old;
    const commit = this.#remote.git(["commit-tree", `${old}^{tree}`], { input: `Compact ${old}\n\n[skip ci]\n` });
    const pushed = await this.#remote.replaceBranch(this.name, old, commit);
    if (pushed.ok) return commit;
    const hasMoved = (await this.#remote.fetchBranch(this.name)) !== old;
    throw new SitespecError({
      code: hasMoved ? "state-conflict" : "push-failed",
      message: `the branch ${quote(this.name)} was left as it is: ${hasMoved ? "a run has pushed to it meanwhile" : gitSaid(pushed)}`,
      help: hasMoved ? "try again when no run is under way" : "this needs leave to force-push to that branch",
    });
  }

  /** Deletes the scratch repository, and the folder if it is a temporary one. */
  remove(): void {
    this.#remote.remove();
  }

  readonly #treeOf = (entry: string): string => this.tip.saved.get(entry)?.split(" ")[2] ?? "new";

  /** A host refuses a whole push for one key-shaped string. That must cost one page, or at worst one site. */
  async #pushWhatIsAccepted(files: Files, message: string): Promise<void> {
    this.withheld.clear();
    for (const path of this.#omitted) files.delete(path);
    const omissions: [paths: string[], refusal: GitResult][] = [];
    for (let refusal = await this.#push(files, message); refusal; refusal = await this.#push(files, message)) {
      const suspects = this.#suspects(files, refusal);
      if (suspects.length === 0) throw this.#notPushed(refusal);
      const dispensable = suspects.filter(this.#roles.isDispensable);
      if (dispensable.length > 0) omissions.push([dispensable, refusal]);
      for (const path of dispensable) files.delete(path);
      for (const path of suspects) if (!dispensable.includes(path)) this.#withhold(path, refusal, files);
    }
    for (const [paths, refusal] of omissions) {
      for (const path of paths) this.#omitted.add(path);
      this.warnings.push(filesRefused(paths, refusal));
    }
    this.#putBack(files, (entry) => this.tip.conflicts.has(entry));
    this.#saved = files;
  }

  /** Pushes the entries that have changed. Returns git's answer where that failed. */
  async #push(files: Files, message: string): Promise<GitResult | undefined> {
    const changed = new Set(this.#changedPaths(files).map(entryOf));
    if (changed.size === 0) return undefined;
    const own = [...files].filter(([path]) => changed.has(entryOf(path)));
    const entries = entriesIn(this.#remote, own.length > 0 ? this.#remote.writeTree(storedPaths(own)) : undefined);
    return this.tip.push(new Map([...changed].map((name) => [name, entries.get(name)])), message);
  }

  /** The new files for which a push may have been refused. */
  #suspects(files: Files, refusal: GitResult): string[] {
    const sent = this.#changedPaths(files).filter((path) => files.has(path));
    const named = refusedPaths(refusal)
      .map(pathOf)
      .filter((path) => sent.includes(path));
    // Another host may not say which file it objects to. A shop's page is the likeliest.
    return named.length > 0 || !wasDeclined(refusal) ? named : sent.filter(this.#roles.isEvidencePage);
  }

  /** Leaves this site out of the save. Deletions wait too: one may be the same site under its former name. */
  #withhold(path: string, refusal: GitResult, files: Files): void {
    this.withheld.set(entryOf(path), siteRefused(path, refusal));
    const present = new Set([...files.keys()].map(entryOf));
    this.#putBack(files, (entry) => entry === entryOf(path) || !present.has(entry));
  }

  #changedPaths(files: Files): string[] {
    const paths = new Set([...files.keys(), ...this.#saved.keys()]);
    return [...paths].filter((path) => String(files.get(path)) !== String(this.#saved.get(path)));
  }

  /** Makes these entries of `files` as they were last saved. */
  #putBack(files: Files, isChosen: (entry: string) => boolean): void {
    for (const path of this.#changedPaths(files)) if (isChosen(entryOf(path))) copyFile(path, this.#saved, files);
  }

  async #refuseOthersBranch(root: string, prefix: string): Promise<void> {
    const help = "name another branch with `--state-branch`, or the Action's input `state-branch`";
    if (!this.#saved.has(MARKER)) {
      const message = `the branch ${quote(this.name)} does not hold sitespec's state: it has no \`${MARKER}\``;
      throw new SitespecError({ code: "not-a-state-branch", message, help });
    }
    this.copy.list(this.#saved);
    this.#saved.delete(MARKER);
    await this.fetch((path) => !path.startsWith(SITES));
    // A spec repository that moved keeps its state; two that stand side by side cannot share one.
    const owner = readFileSync(join(this.copy.folder, MARKER), "utf8").trim().slice(1);
    const ownerRoot = join(root, prefix.replace(/[^/]+/g, ".."), owner);
    if (
      owner !== prefix &&
      ["sitespec.yml", "sitespec.yaml", "schemas"].some((name) => existsSync(join(ownerRoot, name)))
    ) {
      const message = `the branch ${quote(this.name)} holds the state of the specs in ${quote(`/${owner}`)}`;
      throw new SitespecError({ code: "not-a-state-branch", message, help });
    }
  }

  #notPushed(pushed: GitResult): SitespecError {
    return new SitespecError({
      code: "push-failed",
      message: `the branch ${quote(this.name)} could not be pushed: ${gitSaid(pushed)}`,
      help: "a workflow needs the permission `contents: write`, and no branch rule may protect this branch",
    });
  }
}

function copyFile(path: string, from: Files, to: Files): void {
  const blobs = from.get(path);
  if (blobs) to.set(path, blobs);
  else to.delete(path);
}

function filesRefused(paths: string[], refusal: GitResult): Diagnostic {
  return {
    code: "evidence-refused",
    severity: "warning",
    message: `the state was saved without ${quote(paths.join(", "), 500)}, which the host refused: ${gitSaid(refusal)}`,
    help: "no data is lost. If it is the shop's own public key, follow the link to allow it, or set `source.keep_evidence: false`",
  };
}

function siteRefused(path: string, refusal: GitResult): Diagnostic {
  return {
    code: "state-refused",
    severity: "error",
    message: `the host refused ${quote(path, 300)}, so this run of its site was not saved; all else was: ${gitSaid(refusal)}`,
    help: "a value or a URL looks like a secret: follow the link to allow it, or change the spec so that it is not read",
  };
}
