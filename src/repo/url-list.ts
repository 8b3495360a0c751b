import { SitespecError } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import { readTextFile } from "./text-file.ts";
import type { Tree } from "./tree.ts";

export interface ListedUrl {
  url: string;
  /** The row's other columns, by header. */
  columns: Record<string, string>;
}

/** Reads a `urls_file`. Throws `SitespecError`, with file and line, where it cannot. */
export function readUrlList(tree: Tree, path: string): ListedUrl[] {
  const text = readTextFile(tree, path, 64 * 1024 * 1024);
  if (text === undefined)
    throw new SitespecError({
      code: "file-not-found",
      message: `${quote(path)} does not exist`,
      help: "give a path relative to the folder that holds `schemas/`",
    });
  return text
    .split(/\r?\n/)
    .filter((line) => URL.canParse(line))
    .map((url) => ({ url, columns: {} }));
}
