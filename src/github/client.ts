import { setTimeout as sleep } from "node:timers/promises";
import { getOctokit } from "@actions/github";
import { SitespecError } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import { classify, isFailure, rateLimitWaitMs } from "./failure.ts";

/** The most characters that GitHub takes in the body of an issue, a pull request or a comment. */
export const MAX_BODY_LENGTH = 65_536;

const WORKFLOW_BOT = "github-actions[bot]";
const TIMEOUT_MS = 30_000;
const RETRY_PAUSES_MS = [250, 1000, 5000];
const MAX_RATE_LIMIT_WAITS = 5;
/** GitHub asks for a second between writes where there are many. */
const UNPACED_WRITES = 10;

export interface GitHubOptions {
  token: string;
  /** `owner/name` */
  repository: string;
  /** Default: `GITHUB_API_URL`, else github.com's. */
  apiUrl?: string;
  /** How long this client may wait for rate limits, in all. Default: 3 minutes. */
  maxWaitMs?: number;
}

type Octokit = ReturnType<typeof getOctokit>;

/**
 * Octokit for one repository. Every request goes one at a time, waits out short rate limits, and fails with a
 * `GitHubError`. Reads and edits are retried. A create (POST) is not, because it may have arrived.
 */
export class GitHub {
  /** Spread this into every call's parameters. */
  readonly repo: { owner: string; repo: string };
  readonly rest: Octokit["rest"];
  readonly paginate: Octokit["paginate"];
  readonly #octokit: Octokit;
  #queue: Promise<unknown> = Promise.resolve();
  #waitLeftMs: number;
  #writes = 0;
  #userLogin?: Promise<string | undefined>;
  #appLogin?: Promise<string>;

  constructor({ token, repository, apiUrl, maxWaitMs = 180_000 }: GitHubOptions) {
    const [, owner, repo] = /^([\w.-]+)\/([\w.-]+)$/.exec(repository) ?? [];
    if (!owner || !repo) {
      const message = `${quote(repository)} is not a GitHub repository`;
      throw new SitespecError({ code: "invalid-repository", message, help: "write it as `owner/name`" });
    }
    const quiet = (): void => {};
    this.repo = { owner, repo };
    this.#waitLeftMs = maxWaitMs;
    // Left alone, Octokit would use what the variable held when it was imported.
    const baseUrl = apiUrl || process.env.GITHUB_API_URL || "https://api.github.com";
    this.#octokit = getOctokit(token, { baseUrl, userAgent: "sitespec" });
    this.rest = this.#octokit.rest;
    this.paginate = this.#octokit.paginate;
    this.#octokit.hook.wrap("request", (request, options) => {
      const reply = this.#queue.then(() =>
        this.#send(options.method, options.url, async () => {
          const log = { debug: quiet, info: quiet, warn: quiet, error: quiet };
          options.request = { ...options.request, log, signal: AbortSignal.timeout(TIMEOUT_MS) };
          const response = await request(options);
          // Octokit reads a reply that was cut off as empty, and an empty page as "there are no issues".
          if (response.status !== 204 && typeof response.data !== "object") throw new Error("the reply was cut off");
          return response;
        }),
      );
      this.#queue = reply.catch(quiet);
      return reply;
    });
  }

  /**
   * Whether we wrote an issue or a comment; anyone can paste a marker. The workflow's own bot always counts, so
   * that moving to an App or a personal token adopts what is there.
   */
  async isOurs(author: { login: string; type?: string } | null | undefined): Promise<boolean> {
    if (!author) return false;
    if (author.login === WORKFLOW_BOT) return true;
    if (author.type === "Bot") {
      this.#appLogin ??= this.#octokit
        .graphql<{ viewer: { login: string } }>("query { viewer { login } }")
        .then(({ viewer }) => viewer.login);
      return [await this.#appLogin, `${await this.#appLogin}[bot]`].includes(author.login);
    }
    // Only a personal token may ask who its user is.
    this.#userLogin ??= this.rest.users.getAuthenticated().then(
      ({ data }) => data.login,
      (error) => (isFailure(error, "permission", "not-found") ? undefined : Promise.reject(error)),
    );
    return author.login === (await this.#userLogin);
  }

  async #send<Reply>(method: string, url: string, send: () => Promise<Reply>): Promise<Reply> {
    const isRead = method === "GET" || url.endsWith("/graphql");
    const route = `${method} ${url.replace(/^.*\/repos\/[^/]+\/[^/]+|\?.*$/g, "")}`;
    if (!isRead && ++this.#writes > UNPACED_WRITES) await sleep(1000);
    for (let retries = 0, waits = 0; ; ) {
      try {
        return await send();
      } catch (error) {
        const failure = classify(error, route);
        const wait = rateLimitWaitMs(error);
        const mayRetry = failure.kind === "unavailable" && (isRead || method !== "POST");
        if (wait !== undefined && wait <= this.#waitLeftMs && waits++ < MAX_RATE_LIMIT_WAITS) {
          this.#waitLeftMs -= wait;
          await sleep(wait);
        } else if (mayRetry && retries < RETRY_PAUSES_MS.length) {
          await sleep(RETRY_PAUSES_MS[retries++]);
        } else {
          throw failure;
        }
      }
    }
  }
}
