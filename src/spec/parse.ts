import validateConfig from "#validators/config";
import validateExpected from "#validators/expected";
import validateSpec from "#validators/spec";
import { isObject } from "../model/canonical.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import type { Config } from "./config-format.ts";
import type { Expected } from "./expected-format.ts";
import type { SpecFile } from "./format.ts";
import { salvageSpec } from "./salvage.ts";
import { schemaDiagnostics, type Validator } from "./schema-errors.ts";
import { strayCharacter } from "./stray-characters.ts";
import { YamlFile } from "./yaml-file.ts";

export interface Parsed<T> {
  file: YamlFile;
  /** Present when the file fits its schema. */
  value?: T;
  diagnostics: Diagnostic[];
}

export interface ParsedSpec extends Parsed<SpecFile> {
  /** `value`, or else as much of the spec as fits the schema. */
  usable?: SpecFile;
}

/** The places where a spec wants text, so that `version: 1.10` and `value: 007` keep their zeros. */
const LITERALS_IN_SPECS =
  /^(version|site|changelog\/\d+|source\/headers\/[^/]+)$|^(?!source\/).*\/(value|pattern|present_means|absent_means|enum\/\d+|\d+\/map\/.*|unless\/[^/]+\/\d+)$/;

export function parseSpec(path: string, text: string): ParsedSpec {
  const file = new YamlFile(path, text, LITERALS_IN_SPECS);
  if (isObject(file.data) && Array.isArray(file.data.changelog))
    file.data.changelog = file.data.changelog.map(changelogEntry);
  const parsed = validated(file, file.data, validateSpec);
  return { ...parsed, usable: parsed.value ?? salvageSpec(file.data, validateSpec.errors ?? []) };
}

export function parseConfig(path: string, text: string): Parsed<Config> {
  const file = new YamlFile(path, text);
  const parsed = validated(file, file.data ?? {}, validateConfig);
  return /notify|hook/i.test(text) ? { ...parsed, diagnostics: parsed.diagnostics.map(withoutUrls) } : parsed;
}

/** The likeliest mistake in `notify` is to paste the hook's URL, which must not then be printed in a log. */
function withoutUrls(problem: Diagnostic): Diagnostic {
  const urls = /\w+:\/\/[^\s`]+/g;
  if (!`${problem.message} ${problem.sourceLine}`.match(urls)) return problem;
  const isAboutHook = /`(url|env|notify)`/.test(problem.message);
  const remedy = "a hook's URL is a secret: put it in a variable, and write `url: { env: SITESPEC_HOOK }`";
  const help = isAboutHook ? remedy : problem.help?.replace(urls, "…");
  return { ...problem, message: problem.message.replace(urls, "…"), help, sourceLine: undefined };
}

export function parseExpected(path: string, text: string): Parsed<Expected> {
  const file = new YamlFile(path, text, /^records\/\d+\//);
  return validated(file, file.data ?? {}, validateExpected);
}

function validated<T>(file: YamlFile, data: unknown, validate: Validator<T>): Parsed<T> {
  const isYaml = file.diagnostics.length === 0;
  if (isYaml && validate(data)) return { file, value: data, diagnostics: [] };
  const stray = strayCharacter(file);
  if (!isYaml) return { file, diagnostics: stray ? [stray] : file.diagnostics };
  return { file, diagnostics: [...(stray ? [stray] : []), ...schemaDiagnostics(file, validate.errors ?? [])] };
}

/** Without quotes, YAML reads `- 2.1.0: what changed` as a mapping. */
function changelogEntry(entry: unknown): unknown {
  const [pair, ...others] = isObject(entry) ? Object.entries(entry) : [];
  return pair && others.length === 0 && typeof pair[1] === "string" ? pair.join(": ") : entry;
}
