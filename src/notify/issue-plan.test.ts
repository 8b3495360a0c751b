import { expect, test } from "vitest";
import { site } from "../../test/support/subject.ts";
import { IssueMemory } from "./issue-memory.ts";
import { planIssue } from "./issue-plan.ts";

const TOLD = { causes: ["denied"], muted: [], at: "2", comments: 0 };
const RECOVERED = { ending: "recovered" };

test.each([
  ["the same cause", "open", site("a", ["denied"], ["2", "3"]), "updated"],
  ["a new cause", "open", site("a", ["denied", "stale"], ["2", "3"]), "updated changed"],
  ["recovery", "open", site("a", [], ["2", "3"], RECOVERED), "closed recovered"],
  [
    "health in state that began after the issue",
    "open",
    site("a", [], ["3"], { ...RECOVERED, startedAt: "3" }),
    "unchanged",
  ],
  ["state that is older than the issue", "open", site("a", [], ["1"], RECOVERED), "unchanged"],
  ["the cause, one run on", "closed", site("a", ["denied"], ["2", "3"]), "unchanged"],
  ["the cause, two runs on", "closed", site("a", ["denied"], ["3", "4"]), "reopened persists"],
  ["the same cause", "dismissed", site("a", ["denied"], ["3", "4"]), "muted"],
  ["a new cause", "dismissed", site("a", ["denied", "stale"], ["3"]), "reopened unmuted"],
])("%s, where the issue is %s", (_what, state, subject, wanted) => {
  const { action, news } = planIssue(subject, state, TOLD);
  expect([action, news?.kind].filter(Boolean).join(" ")).toBe(wanted);
});

test("an issue is opened only for a cause that the latest run showed, and that nobody muted", () => {
  const memory = new IssueMemory({ "site:muted": { number: 1, open: false, muted: ["denied"] } }, []);
  const subjects = [
    site("a", ["denied"]),
    site("a", ["denied"], ["1"], { active: [] }),
    site("muted", ["denied"]),
    site("muted", ["stale"]),
  ];
  expect(subjects.map((subject) => memory.whyNotToOpen(subject))).toEqual([undefined, "unchanged", "muted", undefined]);
});

test("five sites with one cause are an incident, unless each holds values of its own", () => {
  const incidents = (count, cause) => {
    const fleet = Array.from({ length: count }, (_, n) => site(`s${n}`, [cause]));
    return new IssueMemory({}, fleet).incidents(fleet, new Set(), undefined).map(({ members }) => members.length);
  };
  expect([incidents(4, "denied"), incidents(5, "denied"), incidents(5, "values_held:price")]).toEqual([[], [5], []]);
});
