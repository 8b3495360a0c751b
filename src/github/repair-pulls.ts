import { sha256 } from "../model/canonical.ts";
import { type GitHub, MAX_BODY_LENGTH } from "./client.ts";

/** Leaves room for the marker and the link to the issue. */
export const MAX_PULL_LENGTH = MAX_BODY_LENGTH - 500;

export interface RepairPull {
  number: number;
  url: string;
  branch: string;
  body: string;
}

interface Listed {
  number: number;
  html_url: string;
  head: { ref: string };
  body: string | null;
}

/** A body starts `<!-- sitespec-repair <site> <repair> -->`. `site` is the spec's path in the git repository. */
function markerOf(site: string, repair?: string): string {
  return `<!-- sitespec-repair ${sha256(site).slice(0, 16)} ${repair ? `${repair} -->` : ""}`;
}

function toPull({ number, html_url, head, body }: Listed): RepairPull {
  return { number, url: html_url, branch: head.ref, body: body ?? "" };
}

export function describes(pull: RepairPull, site: string, repair: string): boolean {
  return pull.body.startsWith(markerOf(site, repair));
}

/** The pull requests that propose repairs. None is ever merged, closed or reopened from here. */
export class RepairPulls {
  readonly #github: GitHub;
  #open?: Promise<(Listed & { user: { login: string; type: string } | null })[]>;

  constructor(github: GitHub) {
    this.#github = github;
  }

  async findOpen(site: string): Promise<RepairPull | undefined> {
    const { rest, repo, paginate } = this.#github;
    this.#open ??= paginate(rest.pulls.list, { ...repo, per_page: 100 });
    for (const pull of await this.#open) {
      if (pull.body?.startsWith(markerOf(site)) && (await this.#github.isOurs(pull.user))) return toPull(pull);
    }
    return undefined;
  }

  /** Whether a pull request was ever opened from this branch. */
  async hasHad(branch: string): Promise<boolean> {
    const { rest, repo } = this.#github;
    const { data } = await rest.pulls.list({ ...repo, head: `${repo.owner}:${branch}`, state: "all" });
    return data.length > 0;
  }

  async write(
    target: RepairPull | { branch: string; base: string },
    { site, repair, title, markdown }: { site: string; repair: string; title: string; markdown: string },
  ): Promise<RepairPull> {
    const { rest, repo } = this.#github;
    const body = `${markerOf(site, repair)}\n${markdown}`;
    const { data } = await ("number" in target
      ? rest.pulls.update({ ...repo, pull_number: target.number, body })
      : rest.pulls.create({ ...repo, head: target.branch, base: target.base, title, body }));
    return toPull(data);
  }

  /** Not "Fixes": the issue is closed by the site's recovery, and a merge alone does not show that. */
  async link(pull: RepairPull, issue: number): Promise<void> {
    if (/^Drift issue: #\d+/m.test(pull.body)) return;
    const { rest, repo } = this.#github;
    await rest.pulls.update({ ...repo, pull_number: pull.number, body: `${pull.body}\n\nDrift issue: #${issue}` });
  }
}
