import { plural, quote } from "../model/text.ts";
import type { Config } from "../spec/config-format.ts";
import { CONFIG_DEFAULTS } from "../spec/defaults.ts";
import type { Finding } from "../spec/finding.ts";

export interface FixtureCount {
  name: string;
  distinctPages: number;
  /** How many pages the spec's source has. Undefined where only a run can tell. */
  sourcePages: number | undefined;
  /** How to archive more. */
  help: string;
}

/** A spec is never asked for more fixtures than its source has pages. */
export function tooFewFixtures(
  { name, distinctPages, sourcePages, help }: FixtureCount,
  settings: Config["fixtures"] = {},
): Finding[] {
  const { minimum: wanted = CONFIG_DEFAULTS.minimumFixtures, below_minimum: severity = "warning" } = settings;
  const minimum = Math.min(wanted, sourcePages ?? wanted);
  if (distinctPages >= minimum) return [];
  const reason = minimum < wanted ? `its source has ${minimum}` : `${minimum} or more make a replay worth trusting`;
  const message = `${quote(name)} has ${plural(distinctPages, "distinct page")}; ${reason}`;
  const remedy =
    minimum < wanted
      ? `${help}, which also notes the pages that are gone; where two URLs give one page, take one out of the source`
      : help;
  return [{ code: "too-few-fixtures", severity, message, help: remedy, at: ["version"] }];
}
