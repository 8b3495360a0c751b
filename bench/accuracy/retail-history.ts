import { corpusLines } from "../../test/support/corpus.ts";
import { readWithAuto } from "./auto.ts";

export function scoreRetailHistory() {
  const pages = corpusLines("retail-history", "pages.jsonl").map(({ file, expected }) => ({
    file,
    labelled: expected.price,
    given: readWithAuto(["retail-history", file]).price,
  }));
  return { total: pages.length, faults: pages.filter(({ labelled, given }) => Number(labelled) !== Number(given)) };
}

export function printRetailHistory() {
  const { total, faults } = scoreRetailHistory();
  console.log(`retail-history, auto: ${total - faults.length} of ${total} prices`);
  for (const { file, labelled, given } of faults)
    console.log(`  price ${given ?? "not given"}, labelled ${labelled}: ${file}`);
}
