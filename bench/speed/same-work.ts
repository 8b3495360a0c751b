import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Command, run } from "./measure.ts";

type Values = Record<string, string | null>;

/** sitespec puts spaces between blocks and normalises characters. The peers do neither. */
const squeezed = (text: string | null) => text?.normalize("NFKC").replace(/[\s\p{Cf}]/gu, "");

/** Holds a peer's output against what the pull request's specs extract, and says how much agrees. */
export async function sameWork(root: string, sitespec: (...args: string[]) => Command, peerOutput: string) {
  const ours: Values[] = [];
  for (const { name, pages } of JSON.parse(readFileSync(join(root, "jobs.json"), "utf8"))) {
    const { stdout } = await run({ ...sitespec("extract", name, ...pages, "--format", "json"), mayFind: true });
    for (const line of stdout.trim().split("\n")) ours.push(...JSON.parse(line).records.map(({ data }) => data));
  }
  const theirs: Values[] = JSON.parse(peerOutput).flatMap(([_base, candidate]) => candidate);
  if (ours.length !== theirs.length) throw new Error(`sitespec read ${ours.length} records, the peer ${theirs.length}`);
  const agreements = theirs.flatMap((record, index) =>
    Object.entries(record).map(([field, value]) => squeezed(value) === squeezed(ours[index][field])),
  );
  const same = agreements.filter(Boolean).length;
  // sitespec reads more kinds of JSON-LD than the peers' few lines do, and builds the browser's tree.
  if (same < 0.9 * agreements.length) throw new Error(`only ${same} of ${agreements.length} values agree`);
  return `${same} of ${agreements.length} values agree`;
}
