import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SitespecError } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import { configEnv, type GitCredentials, type Setting, tokenSettings } from "./credentials.ts";
import { type GitOptions, type GitResult, git, gitBytesSync, tryGit } from "./run.ts";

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
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
  ["http.lowSpeedLimit", "1"],
  ["http.lowSpeedTime", "300"],
];

const FETCH_PAUSES_MS = [300, 2000];

/**
 * A checkout's `origin`, reached through a scratch repository. The checkout's files, index, refs, hooks and depth
 * are never involved, and no line-end or filter rule changes a byte.
 */
export class Remote {
  /** An empty folder that is the scratch repository's working tree. */
  readonly workTree: string;
  readonly #checkout: string;
  readonly #scratch = mkdtempSync(join(tmpdir(), "sitespec-git-"));
  readonly #env: Record<string, string>;

  static async open(cwd: string, credentials?: GitCredentials): Promise<Remote> {
    const settings = await borrowedSettings(cwd);
    if (!settings.some(([key]) => key === "remote.origin.url")) {
      throw new SitespecError({
        code: "no-origin",
        message: `${quote(cwd, 300)} is not in a git repository with a remote named \`origin\``,
        help: "run this in a clone of the spec repository; in a workflow, check it out first with `actions/checkout`",
      });
    }
    const checkout = await git(cwd, ["rev-parse", "--show-toplevel"]);
    return new Remote(checkout, [...DEFAULTS, ...settings, ...tokenSettings(credentials)]);
  }

  private constructor(checkout: string, settings: Setting[]) {
    const gitDir = join(this.#scratch, "git");
    this.#checkout = checkout;
    this.workTree = join(this.#scratch, "files");
    this.#env = {
      ...configEnv(settings, 0),
      ...WITHOUT_USER_CONFIG,
      GIT_DIR: gitDir,
      GIT_INDEX_FILE: join(gitDir, "index"),
      GIT_WORK_TREE: this.workTree,
      GIT_LITERAL_PATHSPECS: "0",
    };
    mkdirSync(this.workTree);
    mkdirSync(join(gitDir, "info"), { recursive: true });
    writeFileSync(join(gitDir, "info/attributes"), "* -text -filter -ident -working-tree-encoding\n");
    this.git(["init", "--quiet", "--template="]);
  }

  /** A local command in the scratch repository. It blocks, so nothing in this process writes while git reads. */
  git(args: string[], options: GitOptions = {}): string {
    return gitBytesSync(this.workTree, args, { ...options, env: { ...this.#env, ...options.env } })
      .toString()
      .replace(/\n$/, "");
  }

  /** The branch's newest commit, fetched without its history. Undefined only where `origin` says it has no such branch. */
  async fetchBranch(branch: string): Promise<string | undefined> {
    const ref = `refs/heads/${branch}`;
    for (let attempt = 0; ; attempt++) {
      const fetched = await this.#reach(["fetch", "--quiet", "--no-tags", "--depth=1", "origin", `+${ref}:${ref}`]);
      if (fetched.ok) return this.git(["rev-parse", "--verify", ref]);
      const listed = await this.#reach(["ls-remote", "origin", ref]);
      if (listed.ok && !listed.stdout.includes(`\t${ref}\n`)) return undefined;
      const pause = FETCH_PAUSES_MS[attempt];
      if (pause === undefined) {
        throw new SitespecError({
          code: "fetch-failed",
          message: `the branch ${quote(branch)} could not be fetched: ${gitSaid(fetched)}`,
          help: "check that `git fetch origin` works here; a workflow needs the permission `contents: read`",
        });
      }
      await sleep(pause);
    }
  }

  /** Copies in the commit that the checkout is at, without its history. */
  copyHead(): string {
    this.git(["fetch", "--quiet", "--no-tags", "--depth=1", this.#checkout, "+HEAD:refs/checkout"]);
    return this.git(["rev-parse", "refs/checkout"]);
  }

  /** Never forces: it fails where the branch holds a commit that is not behind this one. */
  push(commit: string, branch: string, { dryRun = false } = {}): Promise<GitResult> {
    return this.#reach([
      "push",
      "--quiet",
      ...(dryRun ? ["--dry-run"] : []),
      "origin",
      `${commit}:refs/heads/${branch}`,
    ]);
  }

  /** Only while the branch is still at this commit, so that nobody's later work goes with it. */
  deleteBranch(branch: string, commit: string): Promise<GitResult> {
    const ref = `refs/heads/${branch}`;
    return this.#reach(["push", "--quiet", `--force-with-lease=${ref}:${commit}`, "origin", `:${ref}`]);
  }

  remove(): void {
    rmSync(this.#scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Runs in the checkout's folder, against which a relative address of `origin` is resolved. */
  #reach(args: string[]): Promise<GitResult> {
    return tryGit(this.#checkout, args, { env: this.#env });
  }
}

/** Git's own words for a failure, without any credentials in an address. */
export function gitSaid({ stderr }: GitResult): string {
  return quote(stderr.trim().replace(/\/\/[^/\s]+@/g, "//"), 400);
}

async function borrowedSettings(cwd: string): Promise<Setting[]> {
  const entries = (await git(cwd, ["config", "--list", "--null"])).split("\0");
  return entries.flatMap((entry): Setting[] => {
    const [key = "", ...lines] = entry.split("\n");
    return BORROWED.test(key) ? [[key, lines.length > 0 ? lines.join("\n") : "true"]] : [];
  });
}
