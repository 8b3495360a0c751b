import { expect, test } from "vitest";
import { noColor } from "../report/terminal.ts";
import { withStateHint } from "./state-options.ts";

const shown = (options, suggests) => withStateHint(String, options, suggests)("report", noColor);

test("suggested commands are tied to the state that the report came from", () => {
  expect(shown({ stateBranch: true }, true)).toContain("need `--state-branch`");
  expect(shown({ state: "my state" }, true)).toContain("need `--state 'my state'`");
  expect([shown({}, true), shown({ stateBranch: true }, false)]).toEqual(["report", "report"]);
});
