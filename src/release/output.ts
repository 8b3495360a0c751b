import type { FieldType, Value } from "../model/record.ts";
import type { StagedRun } from "../model/store.ts";
import { quote } from "../model/text.ts";

const matches = (form: RegExp) => (value: Value) => typeof value === "string" && form.test(value);

/** What consumers are promised. Written apart from the readers in values/, so that it catches their faults. */
const NORMAL_FORMS: Record<FieldType, (value: Value) => boolean> = {
  text: matches(/\S/),
  money: matches(/^-?\d+\.\d{2,}$/),
  number: Number.isFinite,
  integer: Number.isInteger,
  boolean: (value) => typeof value === "boolean",
  date: matches(/^\d{4}-\d\d(-\d\d(T\d\d:\d\d.*)?)?$/),
  url: matches(/^https?:\/\/\S+$/),
  currency: matches(/^[A-Z]{3}$/),
  availability: matches(/^(in_stock|out_of_stock|preorder|backorder|discontinued)$/),
};

/** The first way in which the records break their schema, if any. */
export function outputFault({ records, fields }: StagedRun): string | undefined {
  const types = Object.entries(fields);
  for (const { id, data } of records) {
    if (!id) return "a record has no identity";
    if (Object.keys(data).length !== types.length) return `${quote(id)} has other fields than the spec`;
    for (const [field, type] of types) {
      const value = data[field];
      if (value === undefined || (value !== null && !NORMAL_FORMS[type](value)))
        return `${quote(field)} of ${quote(id)} is ${quote(value)}, which is no ${type} value`;
    }
  }
  return undefined;
}
