import type { FieldType } from "../model/record.ts";
import type { ValueType } from "./reading.ts";
import { text } from "./text.ts";
import { url } from "./url.ts";

const pending: ValueType = text;

export const valueTypes: Record<FieldType, ValueType> = {
  text,
  money: { ...pending, numeric: true },
  number: { ...pending, numeric: true },
  integer: { ...pending, numeric: true },
  boolean: pending,
  date: pending,
  url,
  currency: pending,
  availability: pending,
};
