import { valueTypes } from "../../src/values/types.ts";
import { corpusLines } from "../../test/support/corpus.ts";

/** Reads each labelled price string with no locale and no currency. */
export function scorePrices() {
  const rows = corpusLines("prices", "prices.jsonl").map(({ raw, amount }) => {
    const reading = valueTypes.money.read(raw, {});
    if (reading.status !== "read")
      return { raw, result: amount === null ? "right" : "refused", detail: reading.reason };
    const right = amount !== null && Number(reading.value) === Number(amount);
    return { raw, result: right ? "right" : "wrong", detail: `read ${reading.value}, labelled ${amount}` };
  });
  const having = (result: string) => rows.filter((row) => row.result === result);
  return { total: rows.length, right: having("right"), wrong: having("wrong"), refused: having("refused") };
}

export function printPrices() {
  const { total, right, wrong, refused } = scorePrices();
  const share = ((100 * right.length) / total).toFixed(1);
  console.log(
    `prices, no locale: ${right.length} of ${total} right (${share}%), ${wrong.length} wrong, ${refused.length} refused`,
  );
  for (const { raw, detail } of wrong) console.log(`  wrong: ${JSON.stringify(raw)}: ${detail}`);
  for (const { detail } of refused) console.log(`  refused: ${detail}`);
}
