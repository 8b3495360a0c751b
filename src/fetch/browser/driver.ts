import { exec } from "node:child_process";
import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import type { BrowserType } from "playwright-core";
import manifest from "../../../package.json" with { type: "json" };
import { messageOf, quote } from "../../model/text.ts";
import { FetchError } from "../failure.ts";

const PACKAGE = "playwright-core";
const PINNED = `${PACKAGE}@${manifest.devDependencies[PACKAGE]}`;
const INSTALL_TIMEOUT_MS = 180_000;

/**
 * playwright-core from beside sitespec, or from the spec repository. The Action is a bundle with no packages beside it,
 * so in a workflow the tested version is installed into the runner's scratch folder.
 */
export async function loadDriver(root: string): Promise<BrowserType> {
  const scratch = process.env.GITHUB_ACTIONS === "true" && process.env.RUNNER_TEMP;
  const found = requireFrom(import.meta.url) ?? requireFrom(join(root, "package.json"));
  const driver = found ?? (scratch ? await install(join(scratch, "sitespec-browser")) : undefined);
  if (driver) return driver;
  throw new FetchError("not_configured", `\`source.render\` needs a package: run \`npm install ${PINNED}\``);
}

function requireFrom(file: string): BrowserType | undefined {
  try {
    return createRequire(file)(PACKAGE).chromium;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "MODULE_NOT_FOUND") return undefined;
    throw error;
  }
}

async function install(folder: string): Promise<BrowserType | undefined> {
  const flags = "--prefix . --ignore-scripts --no-audit --no-fund --no-package-lock --loglevel=error";
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(INPUT|SITESPEC)_/.test(name)));
  try {
    mkdirSync(folder, { recursive: true });
    // On Windows, npm is a batch file and needs a shell. So the command is constant, and the folder no part of it.
    await promisify(exec)(`npm install ${flags} ${PINNED}`, { cwd: folder, env, timeout: INSTALL_TIMEOUT_MS });
  } catch (error) {
    const remedy = `add a step that runs \`npm install --no-save ${PINNED}\``;
    throw new FetchError(
      "not_configured",
      `${PACKAGE} could not be installed; ${remedy}: ${quote(messageOf(error), 400)}`,
    );
  }
  return requireFrom(join(folder, "package.json"));
}
