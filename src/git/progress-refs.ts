// The checkpoints of a run that is under way. They are worthless an hour later, and on the state branch they would stay
// in git's history for ever, at many times the size of the data. So each run has a ref for them, which it then deletes.
import { randomBytes } from "node:crypto";
import { sha256 } from "../model/canonical.ts";
import { type Files, filesIn, storedPaths } from "./branch-copy.ts";
import type { Remote } from "./remote.ts";
import type { GitResult } from "./run.ts";
import { entryOf } from "./state-layout.ts";

/** A killed run's ref is deleted once its sites have run again, or after this long if they never do. */
const ABANDONED_MS = 7 * 86_400_000;

/** The id of a site's tree on the branch. A checkpoint is filed under it, and is void once a later save has changed it. */
type TreeOf = (entry: string) => string;

export class ProgressRefs {
  readonly #remote: Remote;
  readonly #prefix: string;
  readonly #own: string;
  /** Other runs' refs, oldest first. */
  #others: { ref: string; time: number; files: Files }[] = [];
  #pushed?: { commit: string; tree: string };

  constructor(remote: Remote, branch: string) {
    this.#remote = remote;
    this.#prefix = `refs/sitespec/${sha256(branch).slice(0, 12)}/`;
    this.#own = this.#prefix + randomBytes(6).toString("hex");
  }

  /** The checkpoints of killed runs that are not void. A failure here costs only some fetching, and is ignored. */
  async find(treeOf: TreeOf): Promise<Files> {
    await this.#remote.fetch(`+${this.#prefix}*:${this.#prefix}*`);
    const format = "--format=%(refname) %(committerdate:unix)";
    const listed = this.#remote.git(["for-each-ref", "--sort=committerdate", format, this.#prefix]);
    this.#others = [...listed.matchAll(/^(\S+) (\d+)$/gm)].map(([, ref = "", seconds]) => ({
      ref,
      time: Number(seconds) * 1000,
      files: filesIn(this.#remote, ref),
    }));
    return new Map(this.#others.flatMap(({ files }) => stillCounting(files, treeOf)));
  }

  /** Undefined where there is nothing new to push. */
  async push(files: Files, treeOf: TreeOf): Promise<GitResult | undefined> {
    if (files.size === 0) return undefined;
    const tree = this.#remote.writeTree(
      storedPaths(files).map(([path, blob]) => [`${treeOf(entryOf(path))}/${path}`, blob]),
    );
    if (tree === this.#pushed?.tree) return undefined;
    const parent = this.#pushed ? ["-p", this.#pushed.commit] : [];
    const commit = this.#remote.git(["commit-tree", tree, ...parent], { input: "Checkpoints\n\n[skip ci]\n" });
    const result = await this.#remote.pushRefs([`+${commit}:${this.#own}`]);
    if (result.ok) this.#pushed = { commit, tree };
    return result;
  }

  /** Once the branch has all that this run did. A ref that cannot be deleted now is left to the next run. */
  async clear(treeOf: TreeOf): Promise<void> {
    const isSpent = ({ time, files }: { time: number; files: Files }): boolean =>
      Date.now() - time > ABANDONED_MS || stillCounting(files, treeOf).length === 0;
    const refs = [...this.#others.filter(isSpent).map(({ ref }) => ref), ...(this.#pushed ? [this.#own] : [])];
    [this.#others, this.#pushed] = [[], undefined];
    if (refs.length > 0) await this.#remote.pushRefs(refs.map((ref) => `:${ref}`));
  }
}

function stillCounting(files: Files, treeOf: TreeOf): [string, string[]][] {
  return [...files].flatMap(([filed, blobs]): [string, string[]][] => {
    const path = filed.slice(filed.indexOf("/") + 1);
    return filed === `${treeOf(entryOf(path))}/${path}` ? [[path, blobs]] : [];
  });
}
