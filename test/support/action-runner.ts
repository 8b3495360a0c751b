import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { type GitHubFake, githubFake } from "./github-fake.ts";
import { serveGit } from "./github-fake-git.ts";
import { skipPauses } from "./pauses.ts";
import { canRunMain, runMain } from "./run-main.ts";
import { CLEAN_ENV, PROJECT, runNode, workspace } from "./workspace.ts";

const manifest = parse(readFileSync(join(PROJECT, "action.yml"), "utf8"));
const main = async () => (await import("../../src/action/main.ts")).main();

/** A bare repository whose main branch holds `files`, and the clone that pushed them. Git is retried at once. */
export function withOrigin(files = {}) {
  skipPauses();
  const origin = workspace();
  origin.git("init", "--quiet", "--bare", "--initial-branch=main");
  origin.write({ config: `${origin.read("config")}[uploadpack]\nallowAnySHA1InWant = true\nallowFilter = true\n` });
  const author = workspace(files).commit("Start");
  author.git("remote", "add", "origin", origin.root);
  author.git("push", "--quiet", "origin", "main");
  return { origin, author };
}

/** A private repository on a fake GitHub, with a runner that gives the Action what GitHub's does. */
export async function hostedRepository(files = {}, settings: Partial<GitHubFake> = {}) {
  const fake = await githubFake(settings);
  const { origin, author } = withOrigin(files);
  const address = serveGit(fake, origin.root);
  let runs = 0;

  /** One commit, no credentials: what actions/checkout leaves with `persist-credentials: false`. */
  function checkout(ref: string) {
    const clone = workspace();
    clone.git("init", "--quiet");
    clone.git("remote", "add", "origin", address);
    clone.git("fetch", "--quiet", "--depth=1", origin.root, ref);
    clone.git("checkout", "--quiet", "--detach", "FETCH_HEAD");
    return clone;
  }

  /** Runs the Action, in this process where that is possible. */
  async function run(
    event: string,
    { ref = "refs/heads/main", payload = {}, inputs = {}, env = {}, clone = checkout(ref), built = false } = {},
  ) {
    const unknown = Object.keys(inputs).filter((name) => !manifest.inputs[name]);
    if (unknown.length > 0) throw new Error(`action.yml has no input ${unknown}`);
    const values = Object.keys(manifest.inputs).map((name) => {
      const fallback = name === "github-token" ? fake.token : manifest.inputs[name].default;
      return [`INPUT_${name.toUpperCase()}`, String(inputs[name] ?? fallback ?? "")];
    });
    const temp = workspace({
      "event.json": JSON.stringify({ repository: { default_branch: "main" }, ...payload }),
      output: "",
      summary: "",
    });
    const variables = {
      ...Object.fromEntries(values),
      GITHUB_ACTIONS: "true",
      GITHUB_API_URL: fake.apiUrl,
      GITHUB_SERVER_URL: fake.url,
      GITHUB_REPOSITORY: fake.repository,
      GITHUB_WORKSPACE: clone.root,
      GITHUB_EVENT_NAME: event,
      GITHUB_EVENT_PATH: join(temp.root, "event.json"),
      GITHUB_REF: ref,
      GITHUB_SHA: existsSync(join(clone.root, ".git")) ? clone.git("rev-parse", "HEAD") : "",
      GITHUB_RUN_ID: String(++runs),
      GITHUB_RUN_ATTEMPT: "1",
      GITHUB_OUTPUT: join(temp.root, "output"),
      GITHUB_STEP_SUMMARY: join(temp.root, "summary"),
      RUNNER_TEMP: temp.root,
      ...env,
    };
    const result = await (built || !canRunMain(env)
      ? runNode([join(PROJECT, manifest.runs.main)], clone.root, variables)
      : runMain(main, clone.root, { ...CLEAN_ENV, ...variables }));
    const pairs = [...temp.read("output").matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm)];
    const outputs = Object.fromEntries(pairs.map(([, name, , value]) => [name, value]));
    const undeclared = Object.keys(outputs).filter((name) => !manifest.outputs[name]);
    if (undeclared.length > 0) throw new Error(`action.yml has no output ${undeclared}`);
    const commands = result.stdout.split("\n").filter((line) => /^\s*::|##\[/.test(line));
    const annotations = commands.filter((line) => /^::(error|warning|notice)/.test(line));
    return { ...result, clone, outputs, commands, annotations, summary: temp.read("summary") };
  }

  /** Publishes the author's HEAD as a pull request's head, and makes GitHub's merge commit. Returns `run`'s options. */
  function pushPull(pull = fake.addPull()) {
    const head = author.git("rev-parse", "HEAD");
    const ref = `refs/pull/${pull.number}/merge`;
    const merged = author.git("merge-tree", "--write-tree", "main", head);
    const merge = author.git("commit-tree", merged, "-p", "main", "-p", head, "-m", "Merge");
    author.git("push", "--quiet", "--force", "origin", "main", `${merge}:${ref}`);
    pull.head.sha = head;
    pull.base.sha = author.git("merge-base", "main", head);
    return { pull, ref, payload: { pull_request: structuredClone(pull) } };
  }

  /** Starts the built Action as a process. Only then is there an output `cli`. */
  const spawn = (event: string, options = {}) => run(event, { ...options, built: true });

  return { fake, origin, author, checkout, run, spawn, pushPull };
}
