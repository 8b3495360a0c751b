import { posix } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { refusedPaths } from "./refusal.ts";
import type { Remote } from "./remote.ts";
import type { GitResult } from "./run.ts";
import { SITES } from "./state-layout.ts";

/** Marks a branch as state, and holds the path of the spec repository whose state it is. */
export const MARKER = ".sitespec-branch";
const MAX_RACES = 50;
const PUSH_PAUSES_MS = [300, 2000];

/** A tree's entries, as `entryOf` names them. Path → `<mode> <type> <hash>`. */
export type Entries = Map<string, string>;

/** The state branch's newest commit, to which several writers add without undoing each other's work. */
export class BranchTip {
  /** Undefined where there is no such branch yet. */
  commit: string | undefined;
  /** Entries that someone else changed since we fetched them. Theirs stay on the branch. */
  readonly conflicts = new Set<string>();
  /** The entries as we last fetched or pushed them. */
  readonly saved: Entries;
  readonly #remote: Remote;
  readonly #branch: string;
  readonly #owner: string;
  /** Entries of pushes that seemed to fail, but may have arrived. */
  readonly #sent = new Set<string>();

  constructor(remote: Remote, branch: string, commit: string | undefined, owner: string) {
    this.commit = commit;
    this.#remote = remote;
    this.#branch = branch;
    this.#owner = owner;
    this.saved = entriesIn(remote, commit);
  }

  /**
   * Commits the entries on top of whatever others have pushed; undefined deletes one. With none, it makes an empty
   * commit. Returns git's answer where the push failed.
   */
  async push(ours: Map<string, string | undefined>, message: string): Promise<GitResult | undefined> {
    for (let races = 0, failures = 0; ; ) {
      const merged = this.#merge(ours);
      if (!merged) break;
      const parent = this.commit;
      const commit = this.#commitOf(merged, message, parent);
      const pushed = await this.#remote.push(commit, this.#branch);
      if (pushed.ok) {
        this.commit = commit;
        break;
      }
      if (refusedPaths(pushed).length > 0) return pushed;
      // Shards that lost the same race must not all come back at once.
      await sleep(Math.random() * Math.min(200 * (races + 1), 3000));
      this.commit = await this.#remote.fetchBranch(this.#branch);
      const pause = this.commit === parent ? PUSH_PAUSES_MS[failures++] : races++ < MAX_RACES ? 0 : undefined;
      if (pause === undefined) return pushed;
      await sleep(pause);
    }
    for (const [name, entry] of ours) if (!this.conflicts.has(name)) setEntry(this.saved, name, entry);
    this.#sent.clear();
    return undefined;
  }

  /** Takes the entries that others have changed, and that are in no conflict, for ours. Returns their names. */
  adoptOthers(isWanted: (name: string) => boolean): Set<string> {
    const theirs = entriesIn(this.#remote, this.commit);
    const names = [...this.saved.keys(), ...theirs.keys()].filter(
      (name) => theirs.get(name) !== this.saved.get(name) && !this.conflicts.has(name) && isWanted(name),
    );
    for (const name of names) setEntry(this.saved, name, theirs.get(name));
    return new Set(names);
  }

  /** The tip with our changes; undefined where it lacks none of them. */
  #merge(ours: Map<string, string | undefined>): Entries | undefined {
    const merged = entriesIn(this.#remote, this.commit);
    const lacking = [...ours.keys()].filter((name) => merged.get(name) !== ours.get(name));
    for (const name of lacking) {
      const theirs = merged.get(name);
      if (theirs !== this.saved.get(name) && !this.#sent.has(`${theirs}\t${name}`)) this.conflicts.add(name);
    }
    const taken = lacking.filter((name) => !this.conflicts.has(name));
    for (const name of taken) {
      setEntry(merged, name, ours.get(name));
      this.#sent.add(`${ours.get(name)}\t${name}`);
    }
    return taken.length > 0 || ours.size === 0 ? merged : undefined;
  }

  #commitOf(entries: Entries, message: string, parent?: string): string {
    const makeTree = (lines: string[][]): string =>
      this.#remote.git(["mktree", "-z", "--missing"], {
        input: lines.map(([name, entry]) => `${entry}\t${name}\0`).join(""),
      });
    const marker = this.#remote.git(["hash-object", "-w", "--stdin"], { input: `/${this.#owner}\n` });
    const top = [[MARKER, `100644 blob ${marker}`]];
    const sites: string[][] = [];
    for (const [path, entry] of entries) (path.startsWith(SITES) ? sites : top).push([posix.basename(path), entry]);
    if (sites.length > 0) top.push([posix.basename(SITES), `040000 tree ${makeTree(sites)}`]);
    return this.#remote.git(["commit-tree", makeTree(top), ...(parent ? ["-p", parent] : [])], {
      input: `${message}\n\n[skip ci]\n`,
    });
  }
}

export function entriesIn(remote: Remote, tree: string | undefined): Entries {
  // Naming `sites/` lists its contents in place of the folder itself.
  const listing = tree ? remote.git(["ls-tree", "-z", tree, "--", ".", SITES]) : "";
  const entries = new Map([...listing.matchAll(/([^\t]+)\t([^\0]+)\0/g)].map(([, entry, path]) => [path, entry]));
  entries.delete(MARKER);
  return entries as Entries;
}

function setEntry(entries: Entries, name: string, entry: string | undefined): void {
  if (entry === undefined) entries.delete(name);
  else entries.set(name, entry);
}
