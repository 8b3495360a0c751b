import { join } from "node:path";
import { LOCAL, SITES } from "../git/state-layout.ts";
import type { Store } from "../model/store.ts";
import { compareText } from "../model/text.ts";
import { Folder, listFolder } from "./folder.ts";
import { lock } from "./lock.ts";
import { moveSite } from "./move-site.ts";
import { writeSealed } from "./sealed.ts";
import { SiteReader } from "./site-reader.ts";

export const ISSUE_NOTES = "fleet";
export const HOOK_NOTES = "hooks";

export interface FileStore extends Store {
  /** With `storedAs`, it reads the state that another name has. */
  site(name: string, storedAs?: string): SiteReader;
  rename(from: string, to: string): void;
  /** Returns the release. */
  lockNotes(name: string): () => void;
}

/** One folder a site and no index, so that shards never write the same file. `path` need not exist. */
export function openStore(path: string): FileStore {
  const root = new Folder(path, join(path, LOCAL));
  const site = (name: string, storedAs = name): SiteReader =>
    new SiteReader(name, new Folder(join(path, SITES, storedAs), join(path, LOCAL, storedAs)), storedAs);
  return {
    site,
    rename: (from, to) => moveSite(site(from), site(to)),
    // No spec's name starts with a dot.
    lockNotes: (name) => lock(join(path, LOCAL, `.${name}`), name),
    names: () =>
      listFolder(join(path, SITES))
        .map((name) => name.normalize("NFC"))
        .filter((name) => site(name).exists())
        .sort(compareText),
    readNotes: (name = ISSUE_NOTES) => root.load<{ notes: unknown }>(`${name}.jsonl`)?.header.notes,
    writeNotes: (notes, name = ISSUE_NOTES) => root.replace(`${name}.jsonl`, (draft) => writeSealed(draft, { notes })),
  };
}
