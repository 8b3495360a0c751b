// A repair is one commit on top of the checkout, so its pull request brings whatever else the checkout has.

import { SitespecError } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import type { GitCredentials } from "./credentials.ts";
import { Checkout } from "./merge-target.ts";
import { git } from "./run.ts";

/** Refuses a checkout of anything but `branch`. CI systems check out a bare commit, which must be one of that branch. */
export async function requireOnBranch(root: string, branch: string, credentials?: GitCredentials): Promise<void> {
  const current = await git(root, ["rev-parse", "--abbrev-ref", "HEAD"]);
  if (current === branch) return;
  if (current === "HEAD") {
    const [checkout, head] = [await Checkout.open(root, credentials), await git(root, ["rev-parse", "HEAD"])];
    if (!(await checkout.isBehind(head, `refs/heads/${branch}`)) || (await checkout.forkPoint(branch)) === head) return;
  }
  const checkedOut = current === "HEAD" ? "a commit that is not on it" : quote(current);
  throw new SitespecError({
    code: "not-default-branch",
    message: `repairs are proposed for ${quote(branch)}, but ${checkedOut} is checked out`,
    help: "switch to it, or leave out `--repair-prs`",
  });
}

/** The repaired text is made from the file on disk, and would publish its uncommitted edits. */
export async function requireCommitted(root: string, file: string): Promise<void> {
  if ((await git(root, ["--literal-pathspecs", "status", "--porcelain", "--", file])) === "") return;
  throw new SitespecError({
    code: "not-default-branch",
    message: `${quote(file)} has changes that are not committed, so its repair gets no pull request`,
    help: "commit and push them, or undo them",
    file,
  });
}
