import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SitespecError } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import { fetchBlobs } from "./blobs.ts";
import { configEnv, type GitCredentials, type Setting, tokenSettings } from "./credentials.ts";
import { gitSaid } from "./refusal.ts";
import { type GitOptions, type GitResult, git, gitBytesSync, tryGit } from "./run.ts";
import { SITES } from "./state-layout.ts";

/** The user's settings that say how to reach `origin`, and who they are. No other setting applies here. */
const BORROWED =
  /^((http|credential|url|ssh|protocol|safe)\..+|core\.(sshcommand|askpass|gitproxy)|user\.(name|email)|remote\.origin\.(url|pushurl|proxy|uploadpack|receivepack))$/s;

export const BOT_EMAIL = "bot@sitespec.invalid";

/** The environment of a commit that is sitespec's own, whoever runs it. */
export const AS_BOT = {
  GIT_AUTHOR_NAME: "sitespec",
  GIT_AUTHOR_EMAIL: BOT_EMAIL,
  GIT_COMMITTER_NAME: "sitespec",
  GIT_COMMITTER_EMAIL: BOT_EMAIL,
};

export const WITHOUT_USER_CONFIG = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };

const DEFAULTS: Setting[] = [
  ["user.name", "sitespec"],
  ["user.email", BOT_EMAIL],
  ["core.symlinks", "false"],
  ["core.longpaths", "true"],
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
  ["http.lowSpeedLimit", "1"],
  ["http.lowSpeedTime", "300"],
];

const ATTRIBUTES = [
  "* -text -filter -ident -working-tree-encoding",
  // Looking for deltas among 64 sites' checkpoints would take a third of the ten seconds that a cancelled job has.
  `/${SITES}*/checkpoint.* -delta`,
];

const FETCH_PAUSES_MS = [300, 2000];

/**
 * A checkout's `origin`, reached through a scratch repository. The checkout's files, index, refs, hooks and depth
 * are never involved, and no line-end or filter rule changes a byte.
 */
export class Remote {
  /** The scratch repository's working tree. */
  readonly workTree: string;
  readonly #checkout: string;
  readonly #scratch = mkdtempSync(join(tmpdir(), "sitespec-git-"));
  readonly #env: Record<string, string>;

  /** A `workTree` that is given outlasts `remove`. */
  static async open(cwd: string, credentials?: GitCredentials, workTree?: string): Promise<Remote> {
    const settings = await borrowedSettings(cwd);
    if (!settings.some(([key]) => key === "remote.origin.url")) {
      throw new SitespecError({
        code: "no-origin",
        message: `${quote(cwd, 300)} is not in a git repository with a remote named \`origin\``,
        help: "run this in a clone of the spec repository; in a workflow, check it out first with `actions/checkout`",
      });
    }
    const [format, checkout] = (await git(cwd, ["rev-parse", "--show-object-format", "--show-toplevel"])).split("\n");
    const all = [...DEFAULTS, ...settings, ...tokenSettings(credentials)];
    return new Remote(checkout as string, format as string, all, workTree);
  }

  private constructor(checkout: string, objectFormat: string, settings: Setting[], workTree?: string) {
    const gitDir = join(this.#scratch, "git");
    this.#checkout = checkout;
    this.workTree = workTree ?? join(this.#scratch, "files");
    this.#env = {
      ...configEnv(settings, 0),
      ...WITHOUT_USER_CONFIG,
      GIT_DIR: gitDir,
      GIT_INDEX_FILE: join(gitDir, "index"),
      GIT_WORK_TREE: this.workTree,
      GIT_LITERAL_PATHSPECS: "0",
    };
    mkdirSync(this.workTree, { recursive: true });
    mkdirSync(join(gitDir, "info"), { recursive: true });
    writeFileSync(join(gitDir, "info/attributes"), `${ATTRIBUTES.join("\n")}\n`);
    this.git(["init", "--quiet", "--template=", `--object-format=${objectFormat}`]);
  }

  /** A local command in the scratch repository. It blocks, so nothing in this process writes while git reads. */
  git(args: string[], options: GitOptions = {}): string {
    return gitBytesSync(this.workTree, args, { ...options, env: { ...this.#env, ...options.env } })
      .toString()
      .replace(/\n$/, "");
  }

  /** Replaces the index. The blobs need not have been fetched. */
  fillIndex(files: [path: string, blob: string][], tree = "--empty"): void {
    this.git(["read-tree", tree]);
    const input = files.map(([path, blob]) => `100644 ${blob}\t${path}\0`).join("");
    this.git(["update-index", "-z", "--index-info"], { input });
  }

  /** A tree of these files, or another tree with them put in. */
  writeTree(files: [path: string, blob: string][], tree?: string): string {
    this.fillIndex(files, tree);
    return this.git(["write-tree", "--missing-ok"]);
  }

  /** Fetches commits without their history and, where the server allows that, without their files. */
  fetch(refspec: string): Promise<GitResult> {
    return this.#reach(["fetch", "--quiet", "--no-tags", "--depth=1", "--filter=blob:none", "origin", refspec]);
  }

  /** The branch's newest commit. Undefined only where `origin` says it has no such branch. */
  async fetchBranch(branch: string): Promise<string | undefined> {
    const ref = `refs/heads/${branch}`;
    let exists = true;
    await persistently(`the branch ${quote(branch)}`, async () => {
      const fetched = await this.fetch(`+${ref}:${ref}`);
      if (fetched.ok) return fetched;
      const listed = await this.#reach(["ls-remote", "origin", ref]);
      exists = !listed.ok || listed.stdout.includes(`\t${ref}\n`);
      return exists ? fetched : listed;
    });
    return exists ? this.git(["rev-parse", "--verify", ref]) : undefined;
  }

  async fetchBlobs(blobs: string[]): Promise<void> {
    if (blobs.length === 0) return;
    const present = new Set(
      this.git(["cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)"]).split("\n"),
    );
    const missing = new Set(blobs.filter((blob) => !present.has(blob)));
    if (missing.size > 0)
      await persistently("the branch's files", () => fetchBlobs(this.#checkout, missing, { env: this.#env }));
  }

  /** The commit that the checkout is at. It comes from `origin`, since the checkout may lack most of its files. */
  async fetchHead(): Promise<string> {
    const head = await git(this.#checkout, ["rev-parse", "HEAD"]);
    await persistently(`the commit ${head}`, () => this.fetch(`+${head}:refs/checkout`));
    return head;
  }

  /** Never forces: it fails where the branch holds a commit that is not behind this one. */
  push(commit: string, branch: string, { negotiate = false } = {}): Promise<GitResult> {
    return this.#reach([
      "-c",
      `push.negotiate=${negotiate}`,
      "push",
      "--quiet",
      "origin",
      `${commit}:refs/heads/${branch}`,
    ]);
  }

  /** For files that only grow. Git compares each with its own last version, and not with ten others as well. */
  pushRefs(refspecs: string[]): Promise<GitResult> {
    return this.#reach(["-c", "pack.window=1", "push", "--quiet", "origin", ...refspecs]);
  }

  /** Only while the branch is still at `old`, so that nobody's later work goes with it. No `commit` deletes it. */
  replaceBranch(branch: string, old: string, commit = ""): Promise<GitResult> {
    const ref = `refs/heads/${branch}`;
    return this.#reach(["push", "--quiet", `--force-with-lease=${ref}:${old}`, "origin", `${commit}:${ref}`]);
  }

  remove(): void {
    rmSync(this.#scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Runs in the checkout's folder, against which a relative address of `origin` is resolved. */
  #reach(args: string[]): Promise<GitResult> {
    return tryGit(this.#checkout, args, { env: this.#env });
  }
}

async function persistently(what: string, fetch: () => Promise<GitResult>): Promise<void> {
  let fetched = await fetch();
  for (const pause of FETCH_PAUSES_MS) if (!fetched.ok) fetched = await sleep(pause).then(fetch);
  if (fetched.ok) return;
  throw new SitespecError({
    code: "fetch-failed",
    message: `${what} could not be fetched: ${gitSaid(fetched)}`,
    help: "check that `git fetch origin` works here; a workflow needs the permission `contents: read`",
  });
}

async function borrowedSettings(cwd: string): Promise<Setting[]> {
  const entries = (await git(cwd, ["config", "--list", "--null"])).split("\0");
  return entries.flatMap((entry): Setting[] => {
    const [key = "", ...lines] = entry.split("\n");
    return BORROWED.test(key) ? [[key, lines.length > 0 ? lines.join("\n") : "true"]] : [];
  });
}
