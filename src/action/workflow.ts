import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { configEnv, type GitCredentials } from "../git/credentials.ts";
import { GitHub } from "../github/client.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { invalidInput, text } from "./inputs.ts";

const TOKEN_VARIABLES = [
  "INPUT_GITHUB-TOKEN",
  "GITHUB_TOKEN",
  "GH_TOKEN",
  "ACTIONS_RUNTIME_TOKEN",
  "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
];

/** The parts of GitHub's event payloads that are read. */
export interface Payload {
  repository?: { default_branch?: string };
  before?: string;
  pull_request?: { number: number; head: { sha: string }; base: { sha: string; ref: string } };
  merge_group?: { base_sha: string };
  workflow_run?: {
    id: number;
    event: string;
    head_sha: string;
    head_branch: string;
    head_repository?: { full_name: string };
  };
}

/** The workflow run that the Action is a step of. */
export class Workflow {
  readonly event = process.env.GITHUB_EVENT_NAME ?? "";
  readonly payload = readPayload();
  readonly ref = process.env.GITHUB_REF ?? "";
  readonly sha = process.env.GITHUB_SHA ?? "";
  readonly id = Number(process.env.GITHUB_RUN_ID);
  readonly attempt = Number(process.env.GITHUB_RUN_ATTEMPT) || 1;
  readonly workspace = resolve(process.env.GITHUB_WORKSPACE ?? ".");
  readonly cwd = resolve(this.workspace, text("working-directory") ?? ".");
  readonly #serverUrl = process.env.GITHUB_SERVER_URL ?? "https://github.com";
  readonly repositoryUrl = `${this.#serverUrl}/${process.env.GITHUB_REPOSITORY}`;
  readonly credentials: GitCredentials | undefined;
  /** What is to be annotated when the step ends, once it is known which ten matter most. */
  readonly diagnostics: Diagnostic[] = [];
  #github?: GitHub;

  /** Takes the tokens out of the environment, which plugins and browsers would inherit. */
  constructor() {
    const token = text("github-token");
    this.credentials = token ? { serverUrl: this.#serverUrl, token } : undefined;
    for (const name of TOKEN_VARIABLES) delete process.env[name];
    // In a container job the workspace belongs to another user, and actions/checkout trusts it only for its own step.
    Object.assign(
      process.env,
      configEnv([this.workspace, `${this.workspace}/*`].map((path) => ["safe.directory", path])),
    );
  }

  get github(): GitHub {
    if (!this.credentials) throw invalidInput("github-token", "leave it out to use the workflow's own token");
    this.#github ??= new GitHub({ token: this.credentials.token, repository: process.env.GITHUB_REPOSITORY ?? "" });
    return this.#github;
  }

  /** A schedule runs nowhere else, and its event need not name the default branch. */
  async isOnDefaultBranch(): Promise<boolean> {
    if (this.event === "schedule") return true;
    const { default_branch: branch } = this.payload.repository?.default_branch
      ? this.payload.repository
      : (await this.github.rest.repos.get(this.github.repo)).data;
    return this.ref === `refs/heads/${branch}`;
  }

  report(diagnostics: Diagnostic[]): void {
    for (const diagnostic of diagnostics) this.diagnostics.push(diagnostic);
  }

  runUrl(id = this.id): string {
    return `${this.repositoryUrl}/actions/runs/${id}`;
  }
}

function readPayload(): Payload {
  const path = process.env.GITHUB_EVENT_PATH;
  return path && existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}
