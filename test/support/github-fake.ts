import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { GitHub } from "../../src/github/client.ts";
import { account, Refusal, ROUTES } from "./github-fake-routes.ts";
import { skipPauses } from "./pauses.ts";

/** `lost-reply` and `cut-reply` carry the request out first; the others do not. */
export type Fault = "error" | "lost-reply" | "cut-reply" | "rate-limit" | "secondary-limit" | "exhausted";

const PREFIX = "/api/v3";

const FAULTS = {
  error: () => new Refusal(502, "Bad Gateway"),
  "secondary-limit": () => new Refusal(403, "You have exceeded a secondary rate limit.", { "retry-after": "1" }),
  "rate-limit": () => primaryLimit(0),
  exhausted: () => primaryLimit(3600),
};

function primaryLimit(seconds: number) {
  return new Refusal(403, "API rate limit exceeded for installation.", {
    "x-ratelimit-remaining": "0",
    "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + seconds),
  });
}

/** The repository acme/specs on a loopback GitHub. Tests read and change its fields directly. */
export class GitHubFake {
  readonly repository = "acme/specs";
  readonly token = "fake-token-3f9a1c";
  url = "";
  /** Who the token belongs to: the workflow, `some-app[bot]`, or a person. */
  login = "github-actions[bot]";
  permissions = { contents: "write", issues: "write", "pull-requests": "write" };
  hasIssues = true;
  mayOpenPulls = true;
  issues = [];
  pulls = [];
  comments = [];
  labels = [];
  /** Every API request, as `POST /issues/1/comments`. */
  requests: string[] = [];
  /** Every close and reopening: `{ number, state, by }`. */
  stateChanges = [];
  /** Asked about every request that `inject` leaves alone. */
  chaos: (request: string) => Fault | undefined = () => undefined;
  /** Answers requests outside the API's path. */
  otherwise = (_request: IncomingMessage, response: ServerResponse): unknown => response.writeHead(404).end();
  readonly #injected = [];
  readonly #server = createServer((request, response) =>
    request.url.startsWith("/api/") ? this.#answer(request, response) : this.otherwise(request, response),
  );
  #numbers = 0;
  #commentIds = 1000;

  async listen(port = 0) {
    await new Promise<void>((resolve) => this.#server.listen(port, "127.0.0.1", resolve));
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  get apiUrl() {
    return this.url + PREFIX;
  }

  get writes() {
    return this.requests.filter((request) => !request.startsWith("GET") && !request.endsWith("graphql"));
  }

  client(options = {}) {
    return new GitHub({ token: this.token, repository: this.repository, apiUrl: this.apiUrl, ...options });
  }

  /** Spoils the next `times` requests that match, such as `/^POST \/issues$/`. */
  inject(pattern: RegExp, fault: Fault, times = 1) {
    this.#injected.push({ pattern, fault, times });
  }

  now() {
    return new Date().toISOString().replace(/\.\d+/, "");
  }

  addIssue(fields = {}) {
    this.issues.push(this.#newItem("issues", fields));
    return this.issues.at(-1);
  }

  addPull({ head = {}, ...fields } = {}) {
    const { ref = "topic", owner = "acme", sha } = head as Record<string, string>;
    const source = { ref, sha, label: `${owner}:${ref}`, repo: { full_name: `${owner}/specs` } };
    this.pulls.push(
      this.#newItem("pull", { pull_request: {}, merged_at: null, base: { ref: "main" }, head: source, ...fields }),
    );
    return this.pulls.at(-1);
  }

  addComment(issue: number, body: string, login = "a-person") {
    const id = ++this.#commentIds;
    const html_url = `${this.url}/${this.repository}/issues/${issue}#issuecomment-${id}`;
    this.comments.push({ id, issue, body, html_url, user: account(login), created_at: this.now() });
    return this.comments.at(-1);
  }

  commentsOn(issue: number) {
    return this.comments.filter((comment) => comment.issue === issue);
  }

  /** Closes or reopens an issue or a pull request, by default as a person. */
  setState(number: number, state: "open" | "closed", reason?: string, by = "a-person") {
    const isOpen = state === "open";
    Object.assign(
      [...this.issues, ...this.pulls].find((one) => one.number === number),
      { state, state_reason: isOpen ? "reopened" : (reason ?? "completed"), updated_at: this.now() },
      { closed_at: isOpen ? null : this.now(), closed_by: isOpen ? null : account(by) },
    );
    this.stateChanges.push({ number, state, by });
  }

  #newItem(kind: string, fields) {
    const number = ++this.#numbers;
    const times = { created_at: this.now(), updated_at: this.now(), closed_at: null };
    const html_url = `${this.url}/${this.repository}/${kind}/${number}`;
    const content = { title: "Untitled", body: null, labels: [], user: account("a-person") };
    return { id: number, number, html_url, state: "open", state_reason: null, ...times, ...content, ...fields };
  }

  async #answer(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url, this.url);
    const path = url.pathname.replace(/^\/api(\/v3)?/, "").replace(`/repos/${this.repository}`, "");
    const name = `${request.method} ${path}`;
    const body = JSON.parse((await text(request)) || "{}");
    this.requests.push(name);
    const injected = this.#injected.find(({ pattern, times }) => times > 0 && pattern.test(name));
    if (injected) injected.times--;
    const fault = injected?.fault ?? this.chaos(name);
    const send = (status: number, data, headers = {}) => {
      if (fault === "lost-reply") return request.socket.destroy();
      response.writeHead(status, { "content-type": "application/json; charset=utf-8", ...headers });
      if (fault === "cut-reply") response.write("[", () => request.socket.end());
      else response.end(JSON.stringify(data));
    };
    try {
      if (!request.headers.authorization?.endsWith(` ${this.token}`)) throw new Refusal(401, "Bad credentials");
      if (FAULTS[fault]) throw FAULTS[fault]();
      const data = this.#route(name, { body, query: url.searchParams });
      if (Array.isArray(data)) send(200, ...pageOf(data, url));
      else send(data === undefined ? 204 : request.method === "POST" ? 201 : 200, data);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      send(error.status, { message: error.message }, error.headers);
    }
  }

  #route(name: string, request) {
    if (name === "POST /graphql") return { data: { viewer: { login: this.login } } };
    if (name === "GET /user") {
      if (this.login.endsWith("[bot]")) throw new Refusal(403, "Resource not accessible by integration");
      return account(this.login);
    }
    for (const [pattern, handle] of Object.entries(ROUTES)) {
      const match = new RegExp(`^${pattern}$`).exec(name);
      if (match) return handle(this, { ...request, id: decodeURIComponent(match[1]) });
    }
    throw new Refusal(404, "Not Found");
  }
}

function pageOf(items: unknown[], url: URL): [unknown[], object] {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const page = Number(url.searchParams.get("page") ?? 1);
  url.searchParams.set("page", String(page + 1));
  return [
    items.slice((page - 1) * size, page * size),
    page * size < items.length ? { link: `<${url}>; rel="next"` } : {},
  ];
}

/** A fake that stops when the test ends. Its clients in this process do not wait before they try again. */
export async function githubFake(settings: Partial<GitHubFake> = {}) {
  skipPauses();
  const fake = await Object.assign(new GitHubFake(), settings).listen();
  onTestFinished(() => fake.close());
  return fake;
}
