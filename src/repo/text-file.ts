import { isUtf8 } from "node:buffer";
import { decodeBuffer } from "encoding-sniffer";
import { LIMITS } from "../model/limits.ts";
import type { DiskTree, FileTree } from "./tree.ts";

/** A file that a person saved: a BOM decides, else UTF-8 where it can be, else what Windows programs write. */
export function decodeTextFile(bytes: Buffer): string {
  // Three bytes are enough for a BOM, and too few to mistake a selector for a <meta charset>.
  return decodeBuffer(bytes, { maxBytes: 3, defaultEncoding: isUtf8(bytes) ? "utf-8" : "windows-1252" });
}

export function readTextFile(tree: FileTree, path: string, maxBytes: number = LIMITS.specBytes): string | undefined {
  const bytes = tree.read(path, maxBytes);
  return bytes && decodeTextFile(bytes);
}

/** Writes over a file that a person saved, keeping its byte order mark and the UTF-16 that one may announce. */
export function rewriteTextFile(tree: DiskTree, path: string, text: string): void {
  const start = tree.read(path)?.toString("hex", 0, 3) ?? "";
  if (start.startsWith("fffe")) tree.write(path, Buffer.from(`\ufeff${text}`, "utf16le"));
  else tree.write(path, start === "efbbbf" ? `\ufeff${text}` : text);
}

export function isYamlFile(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}
