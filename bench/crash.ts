// Interrupts the built command at seeded points, and fails at the first mixed, lost or different result.
// Usage: npm run bundle && npx tsx bench/crash.ts [kills, and as many failed writes] [seed]
import { crashTrials } from "../test/support/crash.ts";

const [trials = 100, seed = 1] = process.argv.slice(2).map(Number);
const results = await Promise.all([
  crashTrials(["kill"], trials, seed),
  crashTrials(["fail", "full"], Math.ceil(trials / 2), seed),
]);
console.table(results.flat());
console.log("No site was left mixed, and every resumed run equalled the uninterrupted one.");
