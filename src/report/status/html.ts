// Text reaches the page only through the `html` tag, which escapes whatever is not already markup.
import { escapeUTF8 } from "entities/escape";
import { webUrl } from "../alerts.ts";
import { safe } from "../terminal.ts";

export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Part = Markup | string | number | false | null | undefined | Part[];

/** Line breaks in the template, and the indentation after them, are left out. */
export function html(template: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(template.map((text, index) => text.replace(/\n\s*/g, "") + render(parts[index])).join(""));
}

function render(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(render).join("");
  return part === false || part === null || part === undefined ? "" : escapeUTF8(safe(part));
}

/** A message in which backticks mark code. */
export function message(text: string): Markup {
  return html`${text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part))}`;
}

export function link(label: string, url: string): Markup {
  const href = webUrl(url);
  return href ? html`<a href="${href}">${label}</a>` : html`<span>${label}</span>`;
}
