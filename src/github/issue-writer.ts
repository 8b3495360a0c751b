import { sha256 } from "../model/canonical.ts";
import type { FiledIssue, IssueMarker, IssueText } from "../model/issue.ts";
import type { GitHub } from "./client.ts";
import { isFailure } from "./failure.ts";
import { filedIssue, type IssueFinder } from "./issue-finder.ts";
import { withMarker } from "./issue-marker.ts";

const LABEL = { color: "d93f0b", description: "Filed by sitespec's scheduled run" };

export interface IssueEdit extends IssueText {
  marker: Omit<IssueMarker, "title">;
  open: boolean;
  comment?: string;
}

/** The fields that an edit changes; undefined where it changes none. Labels, and a person's title, are never among them. */
export function changesOf(issue: FiledIssue, { marker, title, body, open }: IssueEdit) {
  const text = withMarker({ ...marker, title }, body);
  const retitles = issue.title === issue.marker?.title && issue.title !== title;
  const moves = open !== (issue.state === "open");
  if (text.trim() === issue.body.trim() && !retitles && !moves) return undefined;
  const state = open
    ? ({ state: "open", state_reason: "reopened" } as const)
    : ({ state: "closed", state_reason: "completed" } as const);
  return { body: text, ...(retitles && { title }), ...(moves && state) };
}

/** Carries out plans. It sends nothing that creates twice: after a lost reply it looks, and else leaves it to the next run. */
export class IssueWriter {
  readonly #github: GitHub;
  readonly #finder: IssueFinder;
  readonly #labels: string[];
  #hasLabels = false;

  constructor(github: GitHub, finder: IssueFinder, labels: string[]) {
    this.#github = github;
    this.#finder = finder;
    this.#labels = labels;
  }

  async create({ marker, title, body }: IssueEdit): Promise<FiledIssue> {
    const { repo, rest } = this.#github;
    if (!this.#hasLabels) for (const name of this.#labels) await this.#ensureLabel(name);
    this.#hasLabels = true;
    try {
      const text = withMarker({ ...marker, title }, body);
      return filedIssue((await rest.issues.create({ ...repo, title, body: text, labels: this.#labels })).data);
    } catch (error) {
      const arrived = isFailure(error, "unavailable") && (await this.#finder.newestOpen()).get(marker.key);
      if (arrived) return arrived;
      throw error;
    }
  }

  /** The comment goes first. If the edit then fails, the next run plans the same comment, and finds it there. */
  async edit(issue: FiledIssue, edit: IssueEdit): Promise<void> {
    const { repo, rest } = this.#github;
    if (edit.comment !== undefined && !issue.locked) await this.#comment(issue.number, edit.marker, edit.comment);
    await rest.issues.update({ ...repo, issue_number: issue.number, ...changesOf(issue, edit) });
  }

  async #comment(issue_number: number, { comments, causes }: IssueEdit["marker"], text: string): Promise<void> {
    const { repo, rest, paginate } = this.#github;
    const marker = `<!-- sitespec:drift-note ${comments} ${sha256(causes.join("\n")).slice(0, 8)} -->`;
    const isPosted = async (): Promise<boolean> => {
      for (const { body, user } of await paginate(rest.issues.listComments, { ...repo, issue_number, per_page: 100 }))
        if (body?.startsWith(marker) && (await this.#github.isOurs(user))) return true;
      return false;
    };
    if (await isPosted()) return;
    try {
      await rest.issues.createComment({ ...repo, issue_number, body: `${marker}\n${text}` });
    } catch (error) {
      if (!isFailure(error, "unavailable") || !(await isPosted())) throw error;
    }
  }

  /** No issue is known by its label, so a label that cannot be made is no reason to withhold one. */
  async #ensureLabel(name: string): Promise<void> {
    const { repo, rest } = this.#github;
    try {
      await rest.issues.getLabel({ ...repo, name }).catch((error) => {
        if (!isFailure(error, "not-found")) throw error;
        return rest.issues.createLabel({ ...repo, name, ...LABEL });
      });
    } catch (error) {
      if (!isFailure(error, "refused", "unavailable", "permission")) throw error;
    }
  }
}
