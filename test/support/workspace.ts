import { execFile, execFileSync, spawn } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { main } from "../../src/cli/main.ts";
import { canRunMain, runMain } from "./run-main.ts";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(PROJECT, "dist/cli.js");

/** The machine's own git settings, proxies and CI variables must not reach the product. */
export const CLEAN_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: join(PROJECT, "test/support/gitconfig"),
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

/** These processes end before optimised code has paid for its compiling. */
export const SHORT_LIVED = ["--no-opt", "--liftoff-only"];

/** Runs Node without blocking, so that a server in the test's own process can answer. */
export function runNode(args: string[], cwd: string, env = {}) {
  const child = spawn(process.execPath, [...SHORT_LIVED, ...args], {
    cwd,
    env: { ...CLEAN_ENV, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  return new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on("close", (code) => resolve({ code, ...output })),
  );
}

/** A scratch folder, removed when the test ends, in which commands run. */
export function workspace(files = {}) {
  // As git spells it: macOS has a link in this path, and Windows an 8.3 short name.
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), "sitespec-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const self = {
    root,
    read: (path: string) => readFileSync(join(root, path), "utf8"),
    write(more: Record<string, string | Uint8Array>) {
      for (const [path, content] of Object.entries(more)) {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        writeFileSync(join(root, path), content);
      }
      return self;
    },
    edit(path: string, from: string | RegExp, to: string) {
      const edited = self.read(path).replace(from, to);
      if (edited === self.read(path)) throw new Error(`${path} does not hold ${from}`);
      return self.write({ [path]: edited });
    },
    remove: (path: string) => rmSync(join(root, path), { recursive: true }),
    git: (...args: string[]) =>
      execFileSync("git", args, { cwd: root, env: CLEAN_ENV, encoding: "utf8", stdio: "pipe" }).trim(),
    /** For a remote that this process serves. */
    gitAsync: (...args: string[]) => promisify(execFile)("git", args, { cwd: root, env: CLEAN_ENV }),
    commit(message = "Change") {
      if (!existsSync(join(root, ".git"))) self.git("init", "--quiet", "--initial-branch=main");
      self.git("add", "--all");
      self.git("commit", "--quiet", "--allow-empty", "--message", message);
      return self;
    },
    /** Runs the built command as a process, for a test that is about the process or the bundle. */
    spawn: (args: string[], env = {}) => runNode([CLI, ...args], root, env),
    /** Runs a command, in this process where that is possible. */
    run: (args: string[], env = {}) =>
      canRunMain(env) ? runMain(() => main(args), root, { ...CLEAN_ENV, ...env }) : self.spawn(args, env),
    /** Runs with `--format json`. */
    async json(args: string[], env = {}) {
      const result = await self.run([...args, "--format", "json"], env);
      if (!result.stdout) throw new Error(`no output; stderr: ${result.stderr}`);
      return { ...result, json: JSON.parse(result.stdout) };
    },
  };
  return self.write(files);
}

/** For a workspace that is slow to make: the first caller builds it, and every caller gets a copy of its own. */
export function builtOnce(build: () => Promise<{ root: string }>) {
  let files: Record<string, Uint8Array> | undefined;
  return async () => {
    if (!files) {
      const { root } = await build();
      const found = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
      const paths = found.map(({ parentPath, name }) => join(parentPath, name));
      files = Object.fromEntries(paths.map((path) => [relative(root, path), readFileSync(path)]));
    }
    return workspace(files);
  };
}
