import { SitespecError } from "../model/diagnostic.ts";
import { messageOf, quote } from "../model/text.ts";

export type FailureKind =
  | "bad-token"
  | "permission"
  | "rate-limit"
  | "issues-disabled"
  | "pull-requests-forbidden"
  | "not-found"
  | "refused"
  /** A server error, a time-out or a lost reply. A write may have been carried out all the same. */
  | "unavailable";

/** A request to GitHub failed. Its diagnostic's code is `github-<kind>`. */
export class GitHubError extends SitespecError {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string, help?: string) {
    super({ code: `github-${kind}`, message, help });
    this.kind = kind;
  }
}

export function isFailure(error: unknown, ...kinds: FailureKind[]): error is GitHubError {
  return error instanceof GitHubError && kinds.includes(error.kind);
}

/** What Octokit throws. There is no `response` where no reply came. */
interface RequestError {
  response?: { status: number; headers: Record<string, string | undefined> };
}

/** How long GitHub asks us to wait, in the order that its documentation gives; undefined for any other failure. */
export function rateLimitWaitMs(error: unknown): number | undefined {
  const { status, headers = {} } = (error as RequestError).response ?? {};
  if (status !== 403 && status !== 429) return undefined;
  if (headers["retry-after"] !== undefined) return Math.max(0, Number(headers["retry-after"]) * 1000 || 1000);
  if (headers["x-ratelimit-remaining"] === "0") {
    return Math.max(0, Number(headers["x-ratelimit-reset"]) * 1000 - Date.now() || 0) + 1000;
  }
  return status === 429 || /rate limit/i.test(messageOf(error)) ? 60_000 : undefined;
}

/** GitHub tells its several 403s and 410s apart only by their wording. */
export function classify(error: unknown, route: string): GitHubError {
  const { status = 500, headers = {} } = (error as RequestError).response ?? {};
  const said = messageOf(error).replace(/ - https:\S+$/, "");
  const failure = (kind: FailureKind, help?: string): GitHubError =>
    new GitHubError(kind, `GitHub did not carry out ${quote(route)}: ${quote(said || status, 300)}`, help);

  if (rateLimitWaitMs(error) !== undefined) {
    return failure("rate-limit", "the next run carries on; all of a repository's workflows share one hourly allowance");
  }
  if (status >= 500 || status === 408) return failure("unavailable", "run the job again later");
  if (status === 401)
    return failure("bad-token", "check the token in `github-token` or `GITHUB_TOKEN`: it may have expired");
  if (status === 410 && /issues (are|has been) disabled/i.test(said)) {
    return failure("issues-disabled", "turn on Issues in the repository's settings, under General, Features");
  }
  if (status === 403 && /not permitted to create/i.test(said)) {
    return failure(
      "pull-requests-forbidden",
      "turn on `Allow GitHub Actions to create and approve pull requests` under Settings, Actions, General",
    );
  }
  if (status === 403) {
    const accepted = headers["x-accepted-github-permissions"]?.split(";")[0];
    const needed = accepted?.replaceAll("_", "-").replaceAll("=", ": ");
    const guessed = route.includes("/pulls") ? "pull-requests: write" : "issues: write";
    return failure("permission", `give the job the permission ${quote(needed ?? guessed)}`);
  }
  return failure(status === 404 || (status === 410 && !/version/i.test(said)) ? "not-found" : "refused");
}
