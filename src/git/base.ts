import { SitespecError } from "../model/diagnostic.ts";
import { quote, shellWord } from "../model/text.ts";
import { git, tryGit } from "./run.ts";

const DEFAULT_BRANCHES = [
  "remotes/origin/HEAD",
  "remotes/origin/main",
  "remotes/origin/master",
  "heads/main",
  "heads/master",
].map((name) => `refs/${name}`);

/**
 * The commit that a working tree is compared with: where it forked from `ref`, by default from the default branch.
 * Before the first commit, it is the empty tree.
 */
export async function resolveBase(cwd: string, ref?: string): Promise<string> {
  const tip = ref ?? (await defaultBranch(cwd));
  // A shallow clone has no fork point; its caller names the exact commit.
  const base =
    (await answer(cwd, ["merge-base", "--end-of-options", tip, "HEAD"])) ??
    (await answer(cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${tip}^{commit}`]));
  if (base) return base;
  await requireRepository(cwd);
  if (ref === undefined) return git(cwd, ["hash-object", "-t", "tree", "--stdin"], { input: "" });
  throw new SitespecError({
    code: "base-not-found",
    message: `the base ${quote(ref)} is not a commit in this repository`,
    help: "check its name, or fetch it first with `git fetch origin <branch>`",
  });
}

async function defaultBranch(cwd: string): Promise<string> {
  const existing = (await answer(cwd, ["for-each-ref", "--format=%(refname)", ...DEFAULT_BRANCHES]))?.split("\n");
  const found = DEFAULT_BRANCHES.find((name) => existing?.includes(name));
  if (found) return found;
  // Comparing with HEAD would pass whatever has been committed since another branch.
  const [behind] =
    (await answer(cwd, ["branch", "--all", "--no-contains=HEAD", "--format=%(refname:short)"]))?.split("\n") ?? [];
  if (!behind) return "HEAD";
  throw new SitespecError({
    code: "base-not-found",
    message: "there is no `main`, `master` or `origin/HEAD` to compare with",
    help: `name the branch that the change is for, as in ${quote(`--base ${shellWord(behind)}`)}`,
  });
}

async function requireRepository(cwd: string): Promise<void> {
  const { ok, stderr } = await tryGit(cwd, ["rev-parse", "--git-dir"]);
  if (ok) return;
  throw new SitespecError({
    code: "not-a-git-repository",
    message: `there is no base to compare with: ${quote(stderr.trim(), 300)}`,
    help: "run `git init`, or use `sitespec test`, which needs no base",
  });
}

async function answer(cwd: string, args: string[]): Promise<string | undefined> {
  const { ok, stdout } = await tryGit(cwd, args);
  return ok ? stdout.toString().trim() : undefined;
}
