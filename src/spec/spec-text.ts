import { Document, isMap, isPair, isScalar, isSeq, visit } from "yaml";
import { isObject } from "../model/canonical.ts";
import type { SpecFile } from "./format.ts";

const MARKERS = ["require", "empty", "gone", "denied"];
const ON_ONE_LINE = new Set([
  "required",
  "validation",
  "identity",
  "drop_params",
  "each",
  "next",
  "follow",
  "sitemap",
  ...MARKERS,
]);
const QUOTED = new Set(["version", "selector", "pattern", "match", "each", ...MARKERS]);
const PARAGRAPHS = new Set(["page", "records", "fields", "source"]);

/** A first spec, laid out as a person would: one strategy a line. */
export function specText(file: SpecFile): string {
  const { version, site, extends: parent, locale, page, records, identity, fields, source } = file;
  const parts = {
    version,
    site,
    extends: parent,
    changelog: [`${version}: first rules`],
    locale,
    page,
    records,
    identity,
    fields,
    source,
  };
  const present = Object.entries(parts).filter(
    ([, part]) => part && !(isObject(part) && Object.keys(part).length === 0),
  );
  return blockText(Object.fromEntries(present));
}

export function blockText(parts: object): string {
  const document = new Document(parts, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_key, { key, value }, path) {
      const isFieldName = path.length === 4 && isPair(path[2]) && String(path[2].key) === "fields";
      if (!isScalar(key) || isFieldName) return;
      const name = String(key.value);
      if (path.length === 2 && PARAGRAPHS.has(name) && "version" in parts) key.spaceBefore = true;
      if (ON_ONE_LINE.has(name) && (isMap(value) || isSeq(value))) value.flow = true;
      if (name === "strategies" && isSeq(value)) for (const item of value.items) if (isMap(item)) item.flow = true;
      if (!QUOTED.has(name)) return;
      for (const text of (isSeq(value) ? value.items : [value]).filter(isScalar))
        text.type = /["\\]/.test(String(text.value)) ? "QUOTE_SINGLE" : "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0 });
}
