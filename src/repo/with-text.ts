import { Repository } from "./repository.ts";
import type { FileTree } from "./tree.ts";
/** The repository as it would be if one file had this text. Nothing is written. */
export function withText({ tree, config }: Repository, file: string, text: string): Repository {
  const overlay: FileTree = {
    root: tree.root,
    list: (folder) => tree.list(folder),
    read: (path, maxBytes) => (path === file ? Buffer.from(text) : tree.read(path, maxBytes)),
    diskPath: (path) => tree.diskPath(path),
  };
  return new Repository(overlay, config);
}
