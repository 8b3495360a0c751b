// Edits that change only the text they must, so that comments and layout stay. They work on YAML and JSON specs alike.
import { isCollection, isMap, isNode, isPair, isScalar, isSeq, type Node, stringify } from "yaml";
import { SitespecError } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import { type KeyPath, YamlFile } from "./yaml-file.ts";

/** Sets the version, and adds `<version>: <message>` to the top of the changelog. */
export function bumpSpecText(file: YamlFile, version: string, message: string): string {
  const entry = `${version}: ${message.replace(/\s+/g, " ").trim()}`;
  const bumped = setValue(file, ["version"], version);
  return (
    isSeq(bumped.node(["changelog"]))
      ? insertItem(bumped, ["changelog"], 0, entry)
      : setValue(bumped, ["changelog"], [entry], "site")
  ).text;
}

/** Adds a top-level key, also to a file that is empty or has only comments. */
export function withSetting(file: YamlFile, key: string, value: string): string {
  if (isMap(file.node([]))) return setValue(file, [key], value).text;
  return `${file.text.replace(/[^\n]$/, "$&\n")}${key}: ${inline(file, value)}\n`;
}

/** Replaces the value at `path`, or adds its key to the mapping above: below the key `after`, else last. */
export function setValue(file: YamlFile, path: KeyPath, value: unknown, after?: string): YamlFile {
  const existing = file.node(path);
  if (existing) {
    const [start, end] = span(file, existing);
    const keepsPlain =
      isScalar(existing) && existing.type === "PLAIN" && typeof value === "string" && /^\d+\.\d+\.\d+$/.test(value);
    // A block sequence may start at its key's own indent, where a flow value may not.
    const gap = file.text[start - 1] === ":" ? " " : isSeq(existing) && !existing.flow ? "  " : "";
    return splice(file, start, end, gap + (keepsPlain ? value : inline(file, value, existing)));
  }
  const [parentPath, key] = [path.slice(0, -1), String(path.at(-1))];
  const parent = file.node(parentPath);
  if (!isMap(parent)) return setValue(file, parentPath, { [key]: value }, after);
  const sibling = parent.items.find((pair) => isScalar(pair.key) && pair.key.value === after) ?? parent.items.at(-1);
  if (!sibling) return setValue(file, parentPath, { [key]: value });
  const [start] = span(file, sibling.key);
  const [, end] = span(file, sibling.value ?? sibling.key);
  if (parent.flow)
    return splice(
      file,
      end,
      end,
      `,${separator(file, start)}${isJson(file) ? JSON.stringify(key) : key}: ${inline(file, value)}`,
    );
  const indent = " ".repeat(columnOf(file, start));
  const lines =
    Array.isArray(value) && value.length > 0
      ? [`${key}:`, ...value.map((item) => `  - ${inline(file, item)}`)]
      : [`${key}: ${inline(file, value)}`];
  return splice(file, lineEnd(file, end), lineEnd(file, end), lines.map((line) => `\n${indent}${line}`).join(""));
}

/** Adds an item to the list at `path`, before the one now at `index`, or last. */
export function insertItem(file: YamlFile, path: KeyPath, index: number, value: unknown): YamlFile {
  const list = file.node(path);
  if (!isSeq(list)) throw cannotEdit(file, path);
  const neighbour = list.items[index] ?? list.items.at(-1);
  if (!isNode(neighbour)) return setValue(file, path, [value]);
  const [start, end] = span(file, neighbour);
  const isLast = index >= list.items.length;
  if (list.flow) {
    const [item, gap] = [inline(file, value), separator(file, start)];
    return isLast ? splice(file, end, end, `,${gap}${item}`) : splice(file, start, start, `${item},${gap}`);
  }
  const dash = index === 0 ? span(file, list)[0] : file.text.lastIndexOf("-", start - 1);
  const indent = " ".repeat(columnOf(file, dash));
  const text =
    isMap(neighbour) && !neighbour.flow && typeof value === "object"
      ? stringify(value, STYLE).trimEnd()
      : inline(file, value, neighbour);
  const item = `${indent}- ${text.replaceAll("\n", `\n${indent}  `)}`;
  const at = isLast ? lineEnd(file, end) : aboveComments(file, dash - indent.length);
  return splice(file, at, at, isLast ? `\n${item}` : `${item}\n`);
}

const STYLE = { lineWidth: 0, defaultKeyType: "PLAIN", defaultStringType: "PLAIN" } as const;

function inline(file: YamlFile, value: unknown, like?: Node): string {
  if (isJson(file)) return JSON.stringify(value);
  if (typeof value !== "string") return stringify(value, { ...STYLE, collectionStyle: "flow" }).trimEnd();
  return isScalar(like) && like.type === "QUOTE_SINGLE" ? `'${value.replaceAll("'", "''")}'` : JSON.stringify(value);
}

function isJson(file: YamlFile): boolean {
  return /\.json$/i.test(file.path);
}

/** Without the comments and blank lines that follow a block collection. */
function span(file: YamlFile, node: unknown): [start: number, end: number] {
  const [start = 0, end = 0] = (isNode(node) && node.range) || [];
  const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  if (last) return [start, span(file, isPair(last) ? last.value : last)[1]];
  return [start, start + file.text.slice(start, end).trimEnd().length];
}

function columnOf(file: YamlFile, offset: number): number {
  return offset - (file.text.slice(0, offset).lastIndexOf("\n") + 1);
}

function lineEnd(file: YamlFile, offset: number): number {
  return offset + file.text.slice(offset).search(/\r?\n|$/);
}

/** A comment above an item describes that item, and must stay with it. */
function aboveComments(file: YamlFile, lineStart: number): number {
  const previous = lineStart - 1 - columnOf(file, lineStart - 1);
  return lineStart > 0 && /^\s*#/.test(file.text.slice(previous, lineStart))
    ? aboveComments(file, previous)
    : lineStart;
}

/** In a flow collection: a new line where the neighbour starts its own, else a space. */
function separator(file: YamlFile, neighbourStart: number): string {
  const before = file.text.slice(neighbourStart - columnOf(file, neighbourStart), neighbourStart);
  return before.trim() === "" ? `\n${before}` : " ";
}

function splice(file: YamlFile, start: number, end: number, text: string): YamlFile {
  const inserted = file.text.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
  const edited = new YamlFile(file.path, file.text.slice(0, start) + inserted + file.text.slice(end));
  if (edited.diagnostics.length > 0) throw cannotEdit(file, []);
  return edited;
}

function cannotEdit(file: YamlFile, path: KeyPath): SitespecError {
  const message = `${quote(file.path)} is laid out in a way that cannot be edited safely`;
  return new SitespecError({
    code: "cannot-edit",
    message,
    help: "write out any alias there, or make the change by hand",
    ...file.locate(path),
  });
}
