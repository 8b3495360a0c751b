import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SitespecError } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import type { GitCredentials } from "./credentials.ts";
import { folderPrefix } from "./merge-target.ts";
import { gitSaid, Remote } from "./remote.ts";
import { type GitResult, tryGit } from "./run.ts";

/** Marks a branch as state, and holds the path of the spec repository whose state it is. */
const MARKER = ".sitespec-branch";
const SITES = "sites/";
/** GitHub refuses a whole push that holds a larger file. */
const MAX_FILE_BYTES = 100 * 2 ** 20;
const MAX_RACES = 50;
const PUSH_PAUSES_MS = [300, 2000];

/** The parts that are merged whole: each folder in `sites/`, and all else at the top. Path → `<mode> <type> <hash>`. */
type Entries = Map<string, string>;

/** Monitor state on a branch of `origin`, checked out in a temporary folder. */
export class StateBranch {
  readonly name: string;
  readonly folder: string;
  readonly exists: boolean;
  /** Entries that someone else changed since we fetched them. Theirs stay on the branch. */
  readonly conflicts = new Set<string>();
  /** Files that the last save found too large. Their entries stay on the branch as they were. */
  oversized: string[] = [];
  readonly #remote: Remote;
  readonly #root: string;
  readonly #prefix: string;
  #tip: string | undefined;
  /** The folder as it was last fetched or saved. */
  readonly #saved: Entries;
  /** Entries of pushes that seemed to fail, but may have arrived. */
  readonly #sent = new Set<string>();

  static async fetch(root: string, name: string, credentials?: GitCredentials): Promise<StateBranch> {
    if (!(await tryGit(root, ["check-ref-format", `refs/heads/${name}`])).ok) {
      throw new SitespecError({
        code: "invalid-branch",
        message: `${quote(name)} cannot be the name of a branch`,
        help: "use letters, digits, `-` and `/`",
      });
    }
    const remote = await Remote.open(root, credentials);
    try {
      const prefix = await folderPrefix(root);
      return new StateBranch(remote, name, await remote.fetchBranch(name), root, prefix);
    } catch (error) {
      remote.remove();
      throw error;
    }
  }

  private constructor(remote: Remote, name: string, tip: string | undefined, root: string, prefix: string) {
    this.name = name;
    this.folder = remote.workTree;
    this.exists = tip !== undefined;
    this.#remote = remote;
    this.#root = root;
    this.#prefix = prefix;
    this.#tip = tip;
    this.#saved = this.#entries(tip);
    if (!tip) return;
    remote.git(["read-tree", "--reset", "-u", tip]);
    this.#refuseOthersBranch();
  }

  /** Finds a missing permission before a long run, not after it. */
  async requirePushAccess(): Promise<void> {
    const probe = () => this.#remote.push(this.#commit(new Map(), "probe"), `${this.name}-probe`, { dryRun: true });
    let pushed = await probe();
    for (const pause of PUSH_PAUSES_MS) if (!pushed.ok) pushed = await sleep(pause).then(probe);
    if (!pushed.ok) throw this.#notPushed(pushed);
  }

  /** Commits what changed in the folder on top of whatever others have pushed. Calls must not overlap. */
  async save(message: string): Promise<void> {
    this.#remote.git(["add", "--all", "--force", "--", ".", ":!.local"]);
    const tree = this.#remote.git(["write-tree"]);
    const ours = this.#entries(tree);
    this.oversized = this.#oversizedIn(tree);
    for (const path of this.oversized) copyEntry(entryOf(path), this.#saved, ours);
    const names = new Set([...ours.keys(), ...this.#saved.keys()]);
    const changed = [...names].filter((name) => ours.get(name) !== this.#saved.get(name));
    await this.#pushUntilMerged(changed, ours, message);
    for (const name of changed) if (!this.conflicts.has(name)) copyEntry(name, ours, this.#saved);
    this.#sent.clear();
  }

  remove(): void {
    this.#remote.remove();
  }

  async #pushUntilMerged(changed: string[], ours: Entries, message: string): Promise<void> {
    for (let races = 0, failures = 0; ; ) {
      const merged = this.#merge(changed, ours);
      if (!merged) return;
      const parent = this.#tip;
      const commit = this.#commit(merged, message, parent);
      const pushed = await this.#remote.push(commit, this.name);
      if (pushed.ok) {
        this.#tip = commit;
        return;
      }
      // Shards that lost the same race must not all come back at once.
      await sleep(Math.random() * Math.min(200 * (races + 1), 3000));
      this.#tip = await this.#remote.fetchBranch(this.name);
      const pause = this.#tip === parent ? PUSH_PAUSES_MS[failures++] : races++ < MAX_RACES ? 0 : undefined;
      if (pause === undefined) throw this.#notPushed(pushed);
      await sleep(pause);
    }
  }

  /** The tip with our changes; undefined where it lacks none of them. */
  #merge(changed: string[], ours: Entries): Entries | undefined {
    const merged = this.#entries(this.#tip);
    const lacking = changed.filter((name) => merged.get(name) !== ours.get(name));
    for (const name of lacking) {
      const theirs = merged.get(name);
      if (theirs !== this.#saved.get(name) && !this.#sent.has(`${theirs}\t${name}`)) this.conflicts.add(name);
    }
    const taken = lacking.filter((name) => !this.conflicts.has(name));
    for (const name of taken) {
      copyEntry(name, ours, merged);
      this.#sent.add(`${ours.get(name)}\t${name}`);
    }
    return taken.length > 0 ? merged : undefined;
  }

  #commit(entries: Entries, message: string, parent?: string): string {
    const makeTree = (lines: string[][]): string =>
      this.#remote.git(["mktree", "-z"], { input: lines.map(([name, entry]) => `${entry}\t${name}\0`).join("") });
    const marker = this.#remote.git(["hash-object", "-w", "--stdin"], { input: `/${this.#prefix}\n` });
    const top = [[MARKER, `100644 blob ${marker}`]];
    const sites: string[][] = [];
    for (const [path, entry] of entries) (path.startsWith(SITES) ? sites : top).push([posix.basename(path), entry]);
    if (sites.length > 0) top.push([posix.basename(SITES), `040000 tree ${makeTree(sites)}`]);
    return this.#remote.git(["commit-tree", makeTree(top), ...(parent ? ["-p", parent] : [])], {
      input: `${message}\n\n[skip ci]\n`,
    });
  }

  #entries(tree: string | undefined): Entries {
    // Naming `sites/` lists its contents in place of the folder itself.
    const listing = tree ? this.#remote.git(["ls-tree", "-z", tree, "--", ".", SITES]) : "";
    const entries = new Map([...listing.matchAll(/([^\t]+)\t([^\0]+)\0/g)].map(([, entry, path]) => [path, entry]));
    entries.delete(MARKER);
    return entries as Entries;
  }

  #oversizedIn(tree: string): string[] {
    const files = this.#remote.git(["ls-tree", "-r", "--long", "-z", tree]).matchAll(/ (\d+)\t([^\0]+)\0/g);
    return [...files].flatMap(([, size, path = ""]) => (Number(size) > MAX_FILE_BYTES ? path : []));
  }

  #refuseOthersBranch(): void {
    const help = "name another branch with `--state-branch`, or the Action's input `state-branch`";
    const marker = join(this.folder, MARKER);
    if (!existsSync(marker)) {
      const message = `the branch ${quote(this.name)} does not hold sitespec's state: it has no \`${MARKER}\``;
      throw new SitespecError({ code: "not-a-state-branch", message, help });
    }
    // A spec repository that moved keeps its state; two that stand side by side cannot share one.
    const owner = readFileSync(marker, "utf8").trim().slice(1);
    const ownerRoot = join(this.#root, this.#prefix.replace(/[^/]+/g, ".."), owner);
    if (
      owner !== this.#prefix &&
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

function entryOf(path: string): string {
  return path.split("/", path.startsWith(SITES) ? 2 : 1).join("/");
}

function copyEntry(name: string, from: Entries, to: Entries): void {
  const entry = from.get(name);
  if (entry === undefined) to.delete(name);
  else to.set(name, entry);
}
