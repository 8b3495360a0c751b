import type { StrategyType } from "../model/record.ts";
import { auto } from "./strategies/auto.ts";
import { constant } from "./strategies/const.ts";
import { css } from "./strategies/css.ts";
import { json } from "./strategies/json.ts";
import { ldJson } from "./strategies/ld-json.ts";
import { microdata } from "./strategies/microdata.ts";
import { plugin } from "./strategies/plugin.ts";
import { regexJson } from "./strategies/regex-json.ts";
import { url } from "./strategies/url.ts";
import { xpath } from "./strategies/xpath.ts";
import type { StrategyDefinition } from "./strategy.ts";

export const strategyTypes: Record<StrategyType, StrategyDefinition> = {
  css,
  xpath,
  "ld+json": ldJson,
  microdata,
  "regex-json": regexJson,
  json,
  url,
  plugin,
  const: constant,
  auto,
};
