import { SITES } from "../git/state-layout.ts";
import { type Diagnostic, SitespecError } from "../model/diagnostic.ts";
import type { CompactReport } from "../model/exported.ts";
import { quote } from "../model/text.ts";
import { planMending } from "../state/history/mend.ts";
import { fetchNeeded } from "../state/needs.ts";
import { requireTip } from "../state/open-state.ts";
import type { SiteReader } from "../state/site-reader.ts";
import { openStore } from "../state/store.ts";
import type { JobOptions } from "./options.ts";
import { openBranch } from "./with-state.ts";

export interface CompactOptions extends JobOptions {
  /** The branch of `origin`. Default: `sitespec-state`. */
  stateBranch?: string | boolean;
  /** Only check that it is safe. */
  dryRun?: boolean;
}

/** Sites are fetched and checked in batches of this size, to limit the disk space used. */
const SITES_AT_ONCE = 20;

/** Drops the state branch's git history. That is also the backup of its files, so each is checked first. */
export async function compact({ cwd, stateBranch, dryRun = false }: CompactOptions = {}): Promise<CompactReport> {
  const branch = await openBranch({ cwd, stateBranch });
  try {
    const before = requireTip(branch);
    const store = openStore(branch.copy.folder);
    const names = store.names();
    const damage: Diagnostic[] = [];
    for (let start = 0; start < names.length; start += SITES_AT_ONCE) {
      const sites = names.slice(start, start + SITES_AT_ONCE);
      await fetchNeeded(branch.copy.folder, { sites, files: "all" }, (isWanted) => branch.fetch(isWanted));
      damage.push(...sites.flatMap((name) => damageOf(store.site(name))));
      branch.copy.evict((path) => path.startsWith(SITES));
    }
    if (damage.length > 0) throw new SitespecError(damage);
    const after = dryRun ? before : await branch.dropHistory();
    return { branch: branch.name, dryRun, sites: names.length, before, after };
  } finally {
    branch.remove();
  }
}

function damageOf(site: SiteReader): Diagnostic[] {
  try {
    return (planMending(site)?.mended ?? []).map(({ file }) => ({
      code: "state-corrupt",
      severity: "error",
      message: `${quote(`${SITES}${site.name}/${file}`, 300)} is damaged, and the branch's history may have the only good copy; nothing was changed`,
      help: "get it back from git, or run `sitespec restore <spec> --mend --state-branch`",
    }));
  } catch (error) {
    if (error instanceof SitespecError) return error.diagnostics;
    throw error;
  }
}
