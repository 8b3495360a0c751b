import { type SpawnSyncReturns, spawn, spawnSync } from "node:child_process";
import { SitespecError } from "../model/diagnostic.ts";
import { quote, withoutLogins } from "../model/text.ts";

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
}

export interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

function spawnOptions(cwd: string, { env }: GitOptions): { cwd: string; env: NodeJS.ProcessEnv } {
  return { cwd, env: { ...process.env, LC_ALL: "C", GIT_TERMINAL_PROMPT: "0", GIT_LITERAL_PATHSPECS: "1", ...env } };
}

/** Runs git without a shell. Put `--end-of-options` or `--` before any argument that a user supplied. */
export function tryGit(cwd: string, args: string[], options: GitOptions = {}): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    const child = spawn("git", args, spawnOptions(cwd, options));
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
    child.on("error", (error) => reject(notStarted(error)));
    child.on("close", (status) =>
      resolve({ ok: status === 0, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() }),
    );
    // When git exits without reading its input, its status tells why.
    child.stdin.on("error", () => {}).end(options.input);
  });
}

/** Git's output as text, without the final line break. Throws where git fails. */
export async function git(cwd: string, args: string[], options: GitOptions = {}): Promise<string> {
  return outputOf(args, await tryGit(cwd, args, options))
    .toString()
    .replace(/\n$/, "");
}

/** Git's output, trimmed; undefined where it fails. */
export async function gitAnswer(cwd: string, args: string[]): Promise<string | undefined> {
  const { ok, stdout } = await tryGit(cwd, args);
  return ok ? stdout.toString().trim() : undefined;
}

/** For commands that can safely be run twice. */
export function gitBytesSync(cwd: string, args: string[], options: GitOptions = {}): Buffer {
  const run = (): SpawnSyncReturns<Buffer> =>
    spawnSync("git", args, { ...spawnOptions(cwd, options), input: options.input, maxBuffer: Infinity });
  const first = run();
  // Ctrl-C, `timeout` and systemd signal git too, just when a run that pauses needs it to save.
  const { error, status, stdout, stderr } = first.signal ? run() : first;
  if (error && status === null) throw notStarted(error);
  return outputOf(args, { ok: status === 0, stdout, stderr: stderr.toString() });
}

function outputOf(args: string[], { ok, stdout, stderr }: GitResult): Buffer {
  if (ok) return stdout;
  const command = args.find((arg, index) => !arg.startsWith("-") && args[index - 1] !== "-c");
  throw new SitespecError({
    code: "git-failed",
    message: `\`git ${command}\` failed: ${quote(withoutLogins(stderr.trim()), 400)}`,
  });
}

function notStarted(error: Error): SitespecError {
  return new SitespecError({
    code: "git-missing",
    message: `git could not be started: ${error.message}`,
    help: "install git and put it on the PATH",
  });
}
