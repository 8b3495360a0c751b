import type { Diagnostic } from "../model/diagnostic.ts";
import { suggestChoice } from "../model/spelling.ts";
import { quote } from "../model/text.ts";
import type { KeyPath, YamlFile } from "./yaml-file.ts";

/** The parts of ajv's verbose errors that are used here. */
export interface SchemaError {
  keyword: string;
  instancePath: string;
  schemaPath: string;
  params: Record<string, unknown>;
  message?: string;
  data?: unknown;
  parentSchema?: { description?: string; properties?: Record<string, unknown> };
}

export interface Validator<T> {
  (data: unknown): data is T;
  errors?: SchemaError[] | null;
}

type Explanation = Pick<Diagnostic, "code" | "message" | "help"> & { path?: KeyPath; part?: "key" };

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping",
  null: "null",
};

// Errors are compared with each other, which takes quadratic time.
const MAX_ERRORS = 1000;

/** Turns a validator's errors into one diagnostic for each mistake. */
export function schemaDiagnostics(file: YamlFile, all: SchemaError[]): Diagnostic[] {
  const errors = all.slice(0, MAX_ERRORS);
  return withoutEchoes(errors).map((error) => {
    const at = pathOf(error);
    const { path = at, part, ...finding } = describe(error, at, errors);
    return { ...finding, severity: "error", ...file.locate(path, part) };
  });
}

/**
 * Drops errors that only restate another: those of `if` and `anyOf`, of a union's other branches, and of a key that is
 * missing because it is misspelt.
 */
function withoutEchoes(errors: SchemaError[]): SchemaError[] {
  const real = errors.filter(({ keyword }) => keyword !== "if" && keyword !== "anyOf");
  const unions = new Set(errors.filter(({ keyword }) => keyword === "anyOf").map(({ instancePath }) => instancePath));
  const meant = new Set(
    real
      .filter(({ keyword }) => keyword === "additionalProperties")
      .map((typo) => typo.instancePath + keySuggestion(typo)),
  );
  return real.filter((error) => {
    const { keyword, instancePath, params } = error;
    if (keyword === "required") return !meant.has(`${instancePath}did you mean ${quote(params.missingProperty)}?`);
    if (keyword === "const") return typeof error.data === "string";
    if (keyword === "enum")
      return !real.some((other) => other.keyword === "type" && other.instancePath === instancePath);
    if (keyword !== "type" || !unions.has(instancePath)) return true;
    return !real.some(
      (other) =>
        other.instancePath.startsWith(`${instancePath}/`) ||
        (other.instancePath === instancePath && other.keyword !== "type"),
    );
  });
}

function describe(error: SchemaError, path: KeyPath, all: SchemaError[]): Explanation {
  const { keyword, params, data } = error;
  if (path.length === 0 && data === null)
    return {
      code: "empty-file",
      message: "the file is empty",
      help: "restore it, or draft a spec with `sitespec new`",
    };
  const name = path.findLast((step) => typeof step === "string");
  const subject =
    name === undefined ? "the file" : typeof path.at(-1) === "number" ? `an entry of ${quote(name)}` : quote(name);
  switch (keyword) {
    case "additionalProperties": {
      const key = String(params.additionalProperty);
      return {
        code: "unknown-key",
        message: `${quote(key)} is not a key of ${path.at(-2) === "strategies" ? "a strategy" : subject}`,
        help: keySuggestion(error),
        path: [...path, key],
        part: "key",
      };
    }
    case "false schema":
      return {
        code: "unknown-key",
        message: `${subject} is not an option of this type of strategy`,
        help: "remove it, or change the strategy's `type`",
        part: "key",
      };
    case "required":
      return {
        code: "missing-key",
        message: `${subject} needs ${quote(params.missingProperty)}`,
        help: `add ${quote(`${params.missingProperty}:`)}`,
      };
    case "const":
    case "enum":
      return {
        code: "invalid-value",
        message: `${quote(data)} is not a valid ${quote(name)}`,
        help: suggestChoice(String(data), [params.allowedValues ?? params.allowedValue].flat().map(String)),
      };
    case "type": {
      const types = all
        .filter((other) => other.keyword === "type" && other.instancePath === error.instancePath)
        .flatMap((other) => String(other.params.type).split(","));
      const wanted = types.map((type) => TYPE_NAMES[type]).join(" or ");
      return {
        code: "wrong-type",
        message: `${subject} must be ${wanted}${data === null ? ", but is empty" : ""}`,
        help: typeHelp(types, data) ?? `write it as ${wanted}`,
      };
    }
    case "pattern":
      return {
        code: "invalid-value",
        message: `${quote(data)} is not a valid ${quote(name)}`,
        help: PATTERN_HELP[String(name)] ?? `it must match ${quote(params.pattern)}`,
      };
    default:
      return {
        code: "invalid-value",
        message: `${subject} ${error.message?.replace("NOT", "not")}`,
        help: error.parentSchema?.description,
      };
  }
}

const PATTERN_HELP: Record<string, string> = {
  version: 'write three numbers, such as `"1.0.0"`',
  site: "write the host name alone, such as `shop.example`",
  url: "write the whole URL, from `https://`",
  env: "name a variable that starts with `SITESPEC_`",
  proxy_env: "name a variable that starts with `SITESPEC_`, and put the proxy's URL in it",
};

function typeHelp(types: string[], data: unknown): string | undefined {
  if (types.includes("string") && (data === null || typeof data === "object"))
    return "put quotes around text that starts with `#`, `[` or `{`, or holds `: `";
  if (data === null) return "give it a value, or remove it";
  if (types.includes("array") && typeof data === "string") return `write ${quote(`[${JSON.stringify(data)}]`)}`;
  if (types.includes("number") && typeof data === "string")
    return "write it without quotes, with a dot for decimals, such as `0.5`";
  return undefined;
}

function keySuggestion({ params, parentSchema }: SchemaError): string {
  return suggestChoice(String(params.additionalProperty), Object.keys(parentSchema?.properties ?? {}));
}

export function pathOf({ instancePath }: SchemaError): KeyPath {
  const steps = instancePath.split("/").slice(1);
  return steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step.replaceAll("~1", "/").replaceAll("~0", "~")));
}
