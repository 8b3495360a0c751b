import { folderInGit } from "../git/folder-in-git.ts";
import type { GitHub } from "../github/client.ts";
import { IssueFiler } from "../github/issue-filer.ts";
import { canonicalJson } from "../model/canonical.ts";
import type { IssueContext, IssueNotes, IssueRepair, IssueReport } from "../model/issue.ts";
import { mergeNotes } from "../notify/issue-memory.ts";
import { noSpecs, openRepository } from "../repo/open.ts";
import type { Repository } from "../repo/repository.ts";
import { type OpenState, untilNotOvertaken } from "../state/open-state.ts";
import { openStore } from "../state/store.ts";
import { monitoredNames, readFleet } from "./notify/fleet.ts";
import { type StateOptions, withState } from "./with-state.ts";

export interface FileIssuesOptions extends StateOptions, Pick<IssueContext, "localState"> {
  github: GitHub;
  /** Look issues up and say what would be done, but write nothing. */
  dryRun?: boolean;
  /** The repository's web address, for links to specs and evidence. */
  repositoryUrl?: string;
  /** The workflow run, which comments link to. */
  runUrl?: string;
  /** Asked only about sites whose issue is being written, and whose alerts a change of strategies could mend. */
  repairFor?: (name: string) => Promise<IssueRepair | undefined>;
  now?: () => Date;
}

/**
 * Brings the drift issues into line with the stored state, for every site in it. Failures of GitHub's are diagnostics
 * in the report, and the next call carries on from what GitHub then has.
 */
export async function fileIssues(options: FileIssuesOptions): Promise<IssueReport> {
  const repository = openRepository(options.cwd);
  if (repository.names.length === 0) throw noSpecs(repository);
  const file = async (state: OpenState): Promise<IssueReport> => {
    // Two jobs at once would each find no issue for a site, and each open one.
    const release = options.dryRun ? undefined : openStore(state.folder).lockNotes("issues");
    return fileFrom(repository, state, options).finally(release);
  };
  return withState(options, options.dryRun ? "preview" : "write", file, { files: "summary" });
}

async function fileFrom(repository: Repository, state: OpenState, options: FileIssuesOptions): Promise<IssueReport> {
  const { github, dryRun = false, repositoryUrl, runUrl, localState, repairFor, now = () => new Date() } = options;
  const store = openStore(state.folder);
  // A site whose state cannot be read is left out, so its issue stays as it is.
  const { subjects, troubles, unreadable } = readFleet(
    repository,
    store,
    monitoredNames(repository, store),
    now().toISOString(),
  );
  const stored = (store.readNotes() ?? {}) as IssueNotes;
  const notes = structuredClone(stored);
  const context = {
    repositoryUrl,
    folder: folderInGit(repository.tree.root),
    stateBranch: state.branch,
    localState,
    runUrl,
  };
  const settings = repository.config.issues ?? {};
  try {
    const report = await new IssueFiler({
      github,
      settings,
      context,
      subjects,
      notes,
      troubles,
      dryRun,
      repairFor,
    }).file();
    return { ...report, diagnostics: [...[...unreadable.values()].flat(), ...report.diagnostics] };
  } finally {
    if (!dryRun && canonicalJson(notes) !== canonicalJson(stored)) await keepNotes(state, stored, notes);
  }
}

function keepNotes(state: OpenState, before: IssueNotes, after: IssueNotes): Promise<IssueNotes> {
  const store = openStore(state.folder);
  return untilNotOvertaken(state, async () => {
    const notes = mergeNotes(before, after, (store.readNotes() ?? {}) as IssueNotes);
    store.writeNotes(notes);
    await state.save("Note the drift issues");
    return state.isOvertaken() ? undefined : notes;
  });
}
