// Interrupts the built command at seeded points, and fails at the first mixed, lost or different result.
// Usage: npm run bundle && npx tsx bench/crash.ts [trials of each kind] [seed]
import { crashTrials } from "../test/support/crash.ts";

const [trials = 100, seed = 1] = process.argv.slice(2).map(Number);
console.table(await crashTrials(["kill", "fail", "full"], trials, seed));
console.log("No site was left mixed, and every resumed run equalled the uninterrupted one.");
