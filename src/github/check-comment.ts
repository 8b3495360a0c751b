import { sha256 } from "../model/canonical.ts";
import { type GitHub, MAX_BODY_LENGTH } from "./client.ts";
import { isFailure } from "./failure.ts";

/** Leaves room for the marker. */
export const MAX_COMMENT_LENGTH = MAX_BODY_LENGTH - 200;

export interface CheckComment {
  pull: number;
  /** The commit that was checked. */
  headSha: string;
  /** The workflow run that checked it. Later runs have higher ids, and a re-run keeps its own. */
  runId: number;
  /** Tells apart the comments of several spec repositories in one git repository. */
  scope: string;
  markdown: string;
  /** There is nothing to say, except to correct what an earlier run said. */
  onlyUpdate: boolean;
}

export type CommentOutcome = "created" | "updated" | "unchanged" | "not needed" | "superseded";

/** Keeps one comment on a pull request up to date. */
export async function keepComment(github: GitHub, comment: CheckComment): Promise<CommentOutcome> {
  // A create whose reply was lost may have arrived, so a second try starts by looking again.
  return writeComment(github, comment).catch((error) => {
    if (!isFailure(error, "unavailable")) throw error;
    return writeComment(github, comment);
  });
}

async function writeComment(github: GitHub, comment: CheckComment): Promise<CommentOutcome> {
  const { rest, repo } = github;
  const marker = `<!-- sitespec-check ${sha256(comment.scope).slice(0, 8)} run `;
  const body = `${marker}${comment.runId} -->\n${comment.markdown}`;
  const ours = await findComments(github, comment.pull, marker);
  const [first, ...duplicates] = ours;
  if (!first && comment.onlyUpdate) return "not needed";
  if (ours.some((one) => Number.parseInt(one.body.slice(marker.length), 10) > comment.runId)) return "superseded";
  const { data: pull } = await rest.pulls.get({ ...repo, pull_number: comment.pull });
  if (pull.head.sha !== comment.headSha) return "superseded";

  if (!first) {
    await rest.issues.createComment({ ...repo, issue_number: comment.pull, body });
    return "created";
  }
  // Two runs that start together can each create one.
  for (const { id } of duplicates) await rest.issues.deleteComment({ ...repo, comment_id: id });
  if (first.body === body) return "unchanged";
  await rest.issues.updateComment({ ...repo, comment_id: first.id, body });
  return "updated";
}

async function findComments(github: GitHub, pull: number, marker: string): Promise<{ id: number; body: string }[]> {
  const all = await github.paginate(github.rest.issues.listComments, {
    ...github.repo,
    issue_number: pull,
    per_page: 100,
  });
  const ours = [];
  for (const { id, body, user } of all) {
    if (body?.startsWith(marker) && (await github.isOurs(user))) ours.push({ id, body });
  }
  return ours;
}
