// The fleet's trouble, as every channel starts from it.

import { isOverdue } from "../../drift/age.ts";
import { describeTrouble } from "../../drift/describe-trouble.ts";
import { rootCauses } from "../../drift/root-causes.ts";
import { SitespecError } from "../../model/diagnostic.ts";
import type { DriftState } from "../../model/drift.ts";
import { compareText } from "../../model/text.ts";
import type { Fleet } from "../../notify/fleet.ts";
import { blockedFirst } from "../../notify/fleet.ts";
import { siteKey, siteSubject } from "../../notify/subject.ts";
import type { Repository } from "../../repo/repository.ts";
import { hasPages } from "../../repo/source-plan.ts";
import type { LoadedSpec } from "../../spec/loaded-spec.ts";
import { whyDisabled } from "../../spec/spec.ts";
import type { FileStore } from "../../state/store.ts";
import { formerName } from "../former-name.ts";
import { siteWithPast } from "../stored-sites.ts";

/** Every site that has state, under the name that its spec has now. */
export function monitoredNames(repository: Repository, store: FileStore): string[] {
  const renamed = new Map(repository.names.map((name) => [formerName(store, repository, name), name]));
  return store
    .names()
    .map((name) => renamed.get(name) ?? name)
    .sort(compareText);
}

export function readFleet(repository: Repository, store: FileStore, names: string[], now: string): Fleet {
  const fleet: Fleet = { subjects: [], troubles: new Map(), unreadable: new Map() };
  for (const name of names) {
    try {
      const site = siteWithPast(store, repository, name);
      const drift = site.state()?.drift;
      if (!drift) continue;
      const loaded = repository.specFiles.has(name) ? repository.load(name) : undefined;
      const trouble = loaded && !isRetired(repository, loaded, drift, now) && describeTrouble(loaded, site, drift, now);
      if (trouble) fleet.troubles.set(name, trouble);
      const subject = siteSubject(name, drift, trouble ? rootCauses(trouble.alerts) : undefined);
      // A former name that still has state of its own is another site.
      const former = loaded?.own?.renamed_from?.normalize("NFC");
      const hasSucceeded = former !== undefined && (!store.site(former).exists() || !store.site(name).exists());
      fleet.subjects.push(hasSucceeded ? { ...subject, formerKey: siteKey(former) } : subject);
    } catch (error) {
      if (!(error instanceof SitespecError)) throw error;
      fleet.unreadable.set(name, [...error.diagnostics]);
    }
  }
  return { ...fleet, subjects: blockedFirst(fleet) };
}

/** The spec is disabled, or it names no pages and its runs have stopped. (With `--stored`, a spec needs no pages to run.) */
function isRetired(repository: Repository, { spec, own }: LoadedSpec, drift: DriftState, now: string): boolean {
  if (whyDisabled(own) !== undefined) return true;
  return (
    spec !== undefined &&
    repository.watchList.errors.length === 0 &&
    !hasPages(repository, spec) &&
    isOverdue(drift, spec.drift, now)
  );
}
