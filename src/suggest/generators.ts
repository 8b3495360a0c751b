import type { Generator } from "./candidate.ts";
import { auto } from "./generators/auto.ts";
import { css } from "./generators/css.ts";
import { embeddedJson } from "./generators/embedded-json.ts";
import { label } from "./generators/label.ts";
import { ownText } from "./generators/own-text.ts";
import { presence } from "./generators/presence.ts";
import { jsonLdItems, microdataItems } from "./generators/schema-org.ts";
import { scriptText } from "./generators/script-text.ts";
import { url } from "./generators/url.ts";

export const generators: Generator[] = [
  css,
  ownText,
  label,
  presence,
  jsonLdItems,
  microdataItems,
  embeddedJson,
  scriptText,
  url,
  auto,
];
