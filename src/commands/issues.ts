import type { GitCredentials } from "../git/credentials.ts";
import { requireOnBranch } from "../git/repair-base.ts";
import { GitHub } from "../github/client.ts";
import { RepairProposer } from "../github/repair-proposer.ts";
import { asWarnings, type Diagnostic, SitespecError, toDiagnostics } from "../model/diagnostic.ts";
import type { IssueRepair, IssueReport } from "../model/issue.ts";
import { stateFlagOf } from "../model/state-flag.ts";
import { quote } from "../model/text.ts";
import { openRepository } from "../repo/open.ts";
import type { OpenState } from "../state/open-state.ts";
import { openStore } from "../state/store.ts";
import { type FileIssuesOptions, fileIssues } from "./file-issues.ts";
import { type StateOptions, withState } from "./with-state.ts";

export interface IssuesOptions extends StateOptions {
  /** The GitHub repository, as `owner/name`. Default: `GITHUB_REPOSITORY`. */
  repo?: string;
  /** Default: `GITHUB_TOKEN`, else `GH_TOKEN`. */
  token?: string;
  /** Also open a pull request for each verified repair. */
  repairPrs?: boolean;
  /** Say what would be done, and write nothing. */
  dryRun?: boolean;
}

interface Filing extends Omit<FileIssuesOptions, "repairFor" | "state"> {
  state: OpenState;
  credentials?: GitCredentials;
  /** The branch for repairs' pull requests. Without it, a repair is only shown in its issue. */
  pullsInto?: string;
}

/** What the Action does after a run, for any other scheduler. */
export async function issues(options: IssuesOptions = {}): Promise<IssueReport> {
  const { env } = process;
  const { cwd, dryRun, repo = env.GITHUB_REPOSITORY, token = env.GITHUB_TOKEN || env.GH_TOKEN } = options;
  if (!repo || !token)
    throw new SitespecError({
      code: "github-not-named",
      message: repo ? "there is no token for GitHub" : "no GitHub repository is named",
      help: "set `GITHUB_TOKEN`, and give `--repo owner/name`",
    });
  const serverUrl = env.GITHUB_SERVER_URL || "https://github.com";
  if (!env.GITHUB_API_URL && serverUrl !== "https://github.com")
    throw new SitespecError({
      code: "github-not-named",
      message: "`GITHUB_SERVER_URL` is set, and its token must not go to github.com",
      help: "set `GITHUB_API_URL` too",
    });
  const [github, credentials] = [new GitHub({ token, repository: repo }), { serverUrl, token }];
  let pullsInto: string | undefined;
  if (options.repairPrs) {
    pullsInto = (await github.rest.repos.get(github.repo)).data.default_branch;
    await requireOnBranch(openRepository(cwd).tree.root, pullsInto, credentials);
  }
  const filing = { cwd, github, credentials, dryRun, pullsInto, repositoryUrl: `${serverUrl}/${repo}` };
  const file = (state: OpenState): Promise<IssueReport> => {
    // Empty state has no alerts, and a job that looks in the wrong place would report that all is well for ever.
    if (openStore(state.folder).names().length === 0)
      throw new SitespecError({
        code: "no-state",
        message: `no site has been monitored in ${quote(state.branch ?? state.folder, 300)}`,
        help: "run `sitespec monitor` first, and give this command the same `--state` or `--state-branch`",
      });
    const localState = state.branch === undefined ? { flag: stateFlagOf(options) } : undefined;
    return fileIssuesWithRepairs({ ...filing, state, localState });
  };
  return withState({ ...options, credentials }, dryRun ? "preview" : "write", file, { files: "summary" });
}

/** Brings the drift issues, and their pull requests, into line with the state. */
export async function fileIssuesWithRepairs({ credentials, pullsInto, ...options }: Filing): Promise<IssueReport> {
  const { cwd, state, github, dryRun } = options;
  const repository = openRepository(cwd);
  const proposer =
    pullsInto === undefined || dryRun
      ? undefined
      : new RepairProposer({ github, credentials, base: pullsInto }, repository.tree.root);
  const pulls = new Map<string, string | undefined>();
  // An issue without its repair is better than no issue.
  const warnings: Diagnostic[] = [];
  const warn = (error: unknown): undefined => void warnings.push(...asWarnings(toDiagnostics(error)));

  async function repairFor(name: string): Promise<IssueRepair | undefined> {
    const { repairFromState } = await import("./propose-repairs.ts");
    const repair = await repairFromState(repository, name, state, credentials).catch(warn);
    if (repair) pulls.set(name, await proposer?.propose(repair).catch(warn));
    return repair && { patch: repair.patch, pullRequestUrl: pulls.get(name) };
  }

  const report = await fileIssues({ ...options, repairFor }).finally(() => proposer?.close());
  await proposer?.link(report.sites).catch(warn);
  return {
    ...report,
    sites: report.sites.map((site) => ({ ...site, pullRequestUrl: pulls.get(site.name) })),
    diagnostics: [...report.diagnostics, ...warnings],
  };
}
