// Page and spec text reaches Markdown only through these functions.
import { truncate } from "../model/text.ts";
import { safe } from "./terminal.ts";

/** Hidden markers are HTML comments, and are looked for in a body's source, where a code span does not hide one. */
function inert(text: string): string {
  return safe(text).replaceAll("<!--", "<\u200b!--");
}

function backticksAround(text: string, atLeast: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(atLeast, longest + 1));
}

/** A code span, in which nothing mentions, links or formats. */
export function code(value: unknown, maxLength = 120): string {
  const text = inert(truncate(String(value), maxLength)) || " ";
  const ticks = backticksAround(text, 1);
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : `${ticks}${text}${ticks}`;
}

export function fence(text: string, language = ""): string {
  const body = text.split("\n").map(inert).join("\n");
  const ticks = backticksAround(body, 3);
  return `${ticks}${language}\n${body}\n${ticks}`;
}

/** Plain words: no formatting, mention, issue reference or link survives. */
export function prose(text: string): string {
  return inert(text)
    .replace(/[\\`*_[\]<>~&$]/g, "\\$&")
    .replace(/@|#(?=\d)|\bGH(?=-\d)|\bwww(?=\.)|:(?=\/\/)/gi, "$&\u200b");
}

/** A diagnostic's or a rejection's message, in which backticks mark code. */
export function message(text: string, maxLength = 600): string {
  return truncate(text, maxLength)
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? code(part, maxLength) : prose(part) || "\u200b"))
    .join("")
    .replace(/^\u200b|\u200b$/g, "");
}

/** Cells are Markdown already. */
export function table(header: string[], rows: string[][]): string {
  // A backslash before the pipe would otherwise undo its escape.
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replace(/\\(?=\|)/g, "\\\u200b").replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n");
}

/** `summary` is our own HTML, never page text. */
export function details(summary: string, body: string, open = false): string {
  return `<details${open ? " open" : ""}><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}
