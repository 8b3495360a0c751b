import type { Repository } from "../repo/repository.ts";
import type { FileStore } from "../state/store.ts";

/** The name that a renamed spec's state is still kept under, until the monitor has moved it. */
export function formerName(store: FileStore, repository: Repository, name: string): string | undefined {
  if (!repository.specFiles.has(name) || store.site(name).exists()) return undefined;
  const former = repository.load(name).own?.renamed_from?.normalize("NFC");
  return former !== undefined && !repository.specFiles.has(former) && store.site(former).exists() ? former : undefined;
}
