import type { FieldType } from "../model/record.ts";
import { availability } from "./availability.ts";
import { boolean } from "./boolean.ts";
import { currency } from "./currency.ts";
import { date } from "./date.ts";
import { integer, money, number } from "./quantity.ts";
import type { ValueType } from "./reading.ts";
import { text } from "./text.ts";
import { url } from "./url.ts";

export const valueTypes: Record<FieldType, ValueType> = {
  text,
  money,
  number,
  integer,
  boolean,
  date,
  url,
  currency,
  availability,
};
