// Runs the command line or the Action in the test's own process. Starting Node, loading the bundle and warming it up
// cost several times what most commands do.
import { Writable } from "node:stream";
import { onTestFinished } from "vitest";

/** Node gives these to every process that it starts on Windows. */
const SYSTEM_VARIABLES = /^(HOMEDRIVE|HOMEPATH|SYSTEMDRIVE|SYSTEMROOT|TEMP|USERNAME|USERPROFILE|WINDIR)$/i;

let isBusy = false;

/** A process has one folder and one environment, so it holds one run at a time; and Node's own settings need a new one. */
export const canRunMain = (env: object) => !isBusy && !Object.keys(env).some((name) => name.startsWith("NODE_"));

/** Gives `main` this folder, only these variables, and streams of its own; then puts all of them back. */
export async function runMain(main: () => Promise<void>, cwd: string, env: NodeJS.ProcessEnv) {
  isBusy = true;
  const output = { stdout: "", stderr: "" };
  const before = { cwd: process.cwd(), env: { ...process.env } };
  process.chdir(cwd);
  replaceEnv(env);
  const restoreStdout = capture("stdout", (text) => (output.stdout += text));
  const restoreStderr = capture("stderr", (text) => (output.stderr += text));
  let isRestored = false;
  const restore = () => {
    if (isRestored) return;
    isRestored = true;
    restoreStdout();
    restoreStderr();
    replaceEnv(before.env);
    process.chdir(before.cwd);
    process.exitCode = undefined;
  };
  // A test that times out never reaches the `finally` below.
  onTestFinished(restore);
  try {
    await main();
    return { code: Number(process.exitCode ?? 0), ...output };
  } finally {
    restore();
    isBusy = false;
  }
}

/** In place: a new `process.env` would be a plain object, which `os.tmpdir()` and time zones do not read. */
function replaceEnv(env: NodeJS.ProcessEnv) {
  for (const name of Object.keys(process.env))
    if (env[name] === undefined && !SYSTEM_VARIABLES.test(name)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
}

function capture(name: "stdout" | "stderr", onText: (text: string) => void) {
  const real = Object.getOwnPropertyDescriptor(process, name);
  const value = new Writable({
    write(chunk, _encoding, done) {
      onText(chunk.toString());
      done();
    },
  });
  Object.defineProperty(process, name, { value, configurable: true });
  return () => Object.defineProperty(process, name, real);
}
