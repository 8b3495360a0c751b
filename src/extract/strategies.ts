import { constant } from "./strategies/const.ts";
import { css } from "./strategies/css.ts";
import { regexJson } from "./strategies/regex-json.ts";
import { url } from "./strategies/url.ts";
import { xpath } from "./strategies/xpath.ts";
import type { StrategyType } from "./strategy.ts";

export const strategyTypes: Record<string, StrategyType> = {
  css,
  xpath,
  "regex-json": regexJson,
  url,
  const: constant,
};
