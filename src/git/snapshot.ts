import { AS_BOT, WITHOUT_USER_CONFIG } from "./remote.ts";
import { git } from "./run.ts";

/** Makes a scratch folder a git repository whose one commit holds its files. */
export async function commitFolder(folder: string): Promise<void> {
  const env = { ...WITHOUT_USER_CONFIG, ...AS_BOT };
  await git(folder, ["init", "--quiet", "--template=", "--initial-branch=main"], { env });
  await git(folder, ["add", "--all", "--force"], { env });
  await git(folder, ["commit", "--quiet", "--message", "Start"], { env });
}
