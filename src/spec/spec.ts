import { mapValues } from "../model/collections.ts";
import type { DriftSettings } from "../model/drift.ts";
import type { GateSettings } from "../model/gate.ts";
import type { FieldType } from "../model/record.ts";
import type { Defaults } from "./config-format.ts";
import { DEFAULT_MAX_PAGES, DRIFT_DEFAULTS, pageRoleOf, withDefaults } from "./defaults.ts";
import type { FieldRules, PageRole, SpecFile, Strategy } from "./format.ts";
import type { NextPage, SourceRules } from "./source-format.ts";

export interface Field extends FieldRules {
  type: FieldType;
  strategies: Strategy[];
}

/** A spec with its parents merged in and its defaults filled. Plain data, so that it can cross to a worker. */
export interface Spec extends Omit<SpecFile, "fields" | "source"> {
  name: string;
  fields: Record<string, Field>;
  engine: NonNullable<SpecFile["engine"]>;
  /** `page.role`, or the role that the rest of the spec implies. */
  pageRole: PageRole;
  source?: SourceRules & { next?: NextPage & { max_pages: number } };
  drift: DriftSettings & typeof DRIFT_DEFAULTS;
  /** Only the limits that the spec spells out: see `BUILT_IN_LIMITS`. */
  gate: GateSettings;
  /** The parent's version, under `extends`, and after a `+` that of its own parent. */
  parentVersion?: string;
  /** The origins that `source.urls_file` names, and those of its own hosts in the watch list. */
  listedOrigins?: string[];
  /** The plugin's module and the local files that it imports: their text, by path. */
  pluginFiles?: Record<string, string>;
}

type Inherited = SpecFile & Pick<Spec, "parentVersion">;

/** `parent` has its own parent merged in already. */
export function resolveSpec(name: string, file: SpecFile, parent?: SpecFile, defaults?: Defaults): Spec {
  const written = parent ? inherit(file, parent) : file;
  const { $schema: _editorHint, source, ...merged } = withDefaults(written, defaults);
  const strategies: Strategy[] = merged.engine === "plugin" ? [{ type: "plugin" }] : [];
  const fields = mapValues(merged.fields ?? {}, (rules, field) => resolveField({ strategies, ...rules }, field));
  return {
    name,
    ...merged,
    fields,
    engine: merged.engine ?? "rules",
    pageRole: pageRoleOf(written),
    ...(source && { source: { ...source, next: source.next && { max_pages: DEFAULT_MAX_PAGES, ...source.next } } }),
    drift: { ...DRIFT_DEFAULTS, ...merged.drift },
    gate: merged.gate ?? {},
  };
}

/** Sections merge key by key. A child never inherits its parent's changelog, `disabled`, former name or pages. */
export function inherit(child: SpecFile, parent: Inherited): Inherited {
  const { urls: _urls, urls_file: _urlsFile, sitemap: _sitemap, allow: _allow, ...source } = parent.source ?? {};
  const { changelog: _changelog, disabled: _disabled, renamed_from: _formerName, ...rules } = parent;
  const inherited = { ...rules, source: parent.source && source };
  const sections = (["fields", "page", "source", "drift", "gate"] as const)
    .filter((key) => inherited[key] && child[key])
    .map((key) => [key, { ...inherited[key], ...child[key] }]);
  const parentVersion = [parent.version, parent.parentVersion].filter(Boolean).join("+");
  return { ...inherited, ...child, ...Object.fromEntries(sections), parentVersion };
}

function resolveField(rules: FieldRules, name: string): Field {
  const { type = impliedType(name, rules), required = false, strategies = [] } = rules;
  return { ...rules, type, required, strategies };
}

export function impliedType(name: string, rules: FieldRules = {}): FieldType {
  if (name === "price" || name.endsWith("_price") || rules.role !== undefined) return "money";
  if (name === "currency" || name === "availability" || name === "url") return name;
  return rules.validation?.min !== undefined || rules.validation?.max !== undefined ? "number" : "text";
}

/** For a name that came from this spec. */
export function fieldOf({ fields }: Pick<Spec, "fields">, name: string): Field {
  const field = fields[name];
  if (!field) throw new Error(`the spec has no field ${name}`);
  return field;
}

export function isPrimary(field: Field, position: number): boolean {
  return position === 0 || field.strategies[position]?.primary === true;
}

/** The fields that name a record; none where the page's own URL does. */
export function identityFields(spec: Spec): string[] {
  return spec.identity ?? (spec.fields.url ? ["url"] : []);
}

/** A strategy in a few words, for reports: `css span.price @content`. */
export function describeStrategy(strategy: Strategy): string {
  const { type, selector, variable, path, value, property, attribute, pattern } = strategy;
  const target = [selector, variable, path, value, property, attribute && `@${attribute}`].filter(
    (part) => part !== undefined,
  );
  return [type, ...(target.length > 0 ? target : [pattern ?? ""])].join(" ").trim();
}

/** Undefined for a spec that is in use. */
export function whyDisabled({ disabled }: Pick<SpecFile, "disabled"> = {}): string | undefined {
  return disabled === true ? "no reason is given" : disabled || undefined;
}

/** Where no field asks for its values, a plugin only fetches, and the spec's rules can be repaired. */
export function isReadByPlugin({ fields }: Spec): boolean {
  return Object.values(fields).some(({ strategies }) => strategies.some(({ type }) => type === "plugin"));
}

/** Under `source.follow`, the spec's own URLs give links and no records. */
export function isOwnListing({ source }: Spec, url: string): boolean {
  return source?.follow !== undefined && source.urls?.includes(url) === true;
}
