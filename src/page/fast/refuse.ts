import { OverLimitError } from "../../model/limits.ts";

export function refuse(what: string, limit: number): never {
  throw new OverLimitError(`the page has more ${what} than the limit of ${limit.toLocaleString("en-US")}`);
}
