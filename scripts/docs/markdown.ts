export const code = (text) => `\`${text}\``;

export function table(header: string[], rows: string[][]): string {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`.replaceAll("  ", " ");
  return [line(header), `|${"---|".repeat(header.length)}`, ...rows.map(line)].join("\n");
}

/** A doc comment on one line. Outside code, `<` would start a tag. */
export function sentence(text = ""): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/`[^`]*`|</g, (found) => (found === "<" ? "\\<" : found))
    .trim();
}
