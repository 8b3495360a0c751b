import type { GitCredentials } from "../git/credentials.ts";
import { folderPrefix } from "../git/merge-target.ts";
import { requireCommitted } from "../git/repair-base.ts";
import { RepairBranches } from "../git/repair-branch.ts";
import { sha256 } from "../model/canonical.ts";
import type { IssueOutcome } from "../model/issue.ts";
import type { VerifiedRepair } from "../model/repair.ts";
import { renderRepairPull } from "../report/repair-markdown.ts";
import type { GitHub } from "./client.ts";
import { isFailure } from "./failure.ts";
import { describes, MAX_PULL_LENGTH, type RepairPull, RepairPulls } from "./repair-pulls.ts";

/** Where pull requests are opened. */
export interface PullTarget {
  github: GitHub;
  credentials?: GitCredentials;
  /** The branch that is checked out. */
  base: string;
}

const MAX_NEW_PULLS = 10;

/** One run's pull requests for repairs: at most one open for a site. One that a person closed or committed to is left alone. */
export class RepairProposer {
  readonly #target: PullTarget;
  readonly #root: string;
  readonly #pulls: RepairPulls;
  readonly #proposed = new Map<string, RepairPull>();
  #branches?: RepairBranches;
  #newLeft = MAX_NEW_PULLS;

  constructor(target: PullTarget, root: string) {
    this.#target = target;
    this.#root = root;
    this.#pulls = new RepairPulls(target.github);
  }

  /** The address of the site's open pull request, if it has or gets one. */
  async propose(repair: VerifiedRepair): Promise<string | undefined> {
    const pull = await this.#bringUpToDate(repair).catch((error) => {
      if (isFailure(error, "permission", "pull-requests-forbidden", "rate-limit")) this.#newLeft = 0;
      throw error;
    });
    if (pull) this.#proposed.set(repair.proposal.name, pull);
    return pull?.url;
  }

  /** An issue is written after its pull request, so that it can link to it; this is the link back. */
  async link(issues: IssueOutcome[]): Promise<void> {
    for (const { name, number } of issues) {
      const pull = this.#proposed.get(name);
      if (pull && number !== undefined) await this.#pulls.link(pull, number);
    }
  }

  close(): void {
    this.#branches?.close();
  }

  async #bringUpToDate(repair: VerifiedRepair): Promise<RepairPull | undefined> {
    const { name, file, from } = repair.proposal;
    await requireCommitted(this.#root, file);
    const site = (await folderPrefix(this.#root)) + file;
    const id = sha256(repair.patch).slice(0, 16);
    // A spec's name could mention someone or close an issue from a title or a commit message.
    const slug = name.replace(/[^\w-]+/g, "-").slice(0, 80);
    const title = `Repair the spec ${slug}`;

    const open = await this.#pulls.findOpen(site);
    if (open && describes(open, site, id)) return open;
    // With the version in its name, a branch whose pull request was closed silences repairs until the spec changes.
    const branch = open?.branch ?? `sitespec-repair/${slug}-${from}-${sha256(site).slice(0, 6)}`;
    if (!open && (this.#newLeft === 0 || (await this.#pulls.hasHad(branch)))) return undefined;

    this.#branches ??= await RepairBranches.open(this.#root, this.#target.credentials);
    const tip = await this.#branches.put(branch, { id, subject: title, files: repair.files });
    if (!tip) return open;
    if (!open) this.#newLeft--;
    const markdown = renderRepairPull(repair.proposal, repair.check, MAX_PULL_LENGTH);
    const target = open ?? { branch, base: this.#target.base };
    return this.#pulls.write(target, { site, repair: id, title, markdown }).catch(async (error) => {
      // After any other failure the pull request may exist, or the next run opens it from this branch.
      if (!open && isFailure(error, "permission", "pull-requests-forbidden"))
        await this.#branches?.withdraw(branch, tip);
      throw error;
    });
  }
}
