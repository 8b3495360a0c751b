import { getInput } from "@actions/core";
import { SitespecError } from "../model/diagnostic.ts";
import { suggestChoice } from "../model/spelling.ts";
import { quote } from "../model/text.ts";

export function text(name: string): string | undefined {
  return getInput(name) || undefined;
}

export function choice<Choice extends string>(name: string, choices: readonly Choice[], fallback: Choice): Choice {
  const value = text(name)?.toLowerCase() ?? fallback;
  const chosen = choices.find((candidate) => candidate === value);
  if (!chosen) throw invalidInput(name, suggestChoice(value, [...choices]));
  return chosen;
}

/** An expression such as `inputs.dry-run` is empty on a schedule, and then the default holds. */
export function flag(name: string, fallback: boolean): boolean {
  return choice(name, ["true", "false"], `${fallback}`) === "true";
}

export function minutes(name: string, fallback: number): number {
  const value = Number(text(name) ?? fallback);
  if (!(value > 0 && value < 1e6)) throw invalidInput(name, "give a number of minutes, such as `50`");
  return value;
}

/** Words as a shell would split them, so that a command's arguments can be pasted in. */
export function words(name: string): string[] {
  const matches = (text(name) ?? "").matchAll(/"([^"]*)"|'([^']*)'|\S+/g);
  return [...matches].map(([word, doubleQuoted, singleQuoted]) => doubleQuoted ?? singleQuoted ?? word);
}

export function invalidInput(name: string, help: string | undefined): SitespecError {
  const message = `the input ${quote(name)} ${text(name) ? `cannot be ${quote(text(name))}` : "is missing"}`;
  return new SitespecError({ code: "invalid-input", message, help });
}
