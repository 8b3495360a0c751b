// The Action leaves its copy of the state branch for the job's later steps, which may ask for files that it lacks.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SitespecError } from "../model/diagnostic.ts";
import { BranchCopy, unfetchedFiles } from "./branch-copy.ts";
import { Remote } from "./remote.ts";
import { LOCAL } from "./state-layout.ts";

const NOTE = `${LOCAL}/.branch`;

export function noteBranch(folder: string, branch: string): void {
  mkdirSync(join(folder, LOCAL), { recursive: true });
  writeFileSync(join(folder, NOTE), branch);
}

export function isLeftCopy(folder: string): boolean {
  return existsSync(join(folder, NOTE));
}

/** Fetches from the `origin` of the checkout at `root`, with its credentials or the step's `GITHUB_TOKEN`. */
export async function completeCopy(root: string, folder: string, isWanted: (path: string) => boolean): Promise<void> {
  const files = new Map([...unfetchedFiles(folder)].filter(([path]) => isWanted(path)));
  if (files.size === 0) return;
  const { GITHUB_TOKEN: token, GITHUB_SERVER_URL: serverUrl } = process.env;
  let remote: Remote | undefined;
  try {
    remote = await Remote.open(root, token && serverUrl ? { token, serverUrl } : undefined, folder);
    await remote.fetchBranch(readFileSync(join(folder, NOTE), "utf8"));
    await remote.fetchBlobs([...files.values()].flat());
    new BranchCopy(remote).checkOut(files);
  } catch (error) {
    if (!(error instanceof SitespecError)) throw error;
    throw new SitespecError({
      code: "state-not-fetched",
      message: `this needs files of the state branch that the run did not download, and ${error.message}`,
      // biome-ignore lint/suspicious/noTemplateCurlyInString: it is a workflow's expression
      help: "give this step the variable `GITHUB_TOKEN: ${{ github.token }}`",
    });
  } finally {
    remote?.remove();
  }
}
