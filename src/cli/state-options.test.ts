import { expect, test } from "vitest";
import { noColor } from "../report/terminal.ts";
import { withStateHint } from "./state-options.ts";

const shown = (text, options) => withStateHint(String, options)(text, noColor);

test("a suggested command is tied to the state that the report came from", () => {
  const hint = "run `sitespec confirm shop --all`";
  expect(shown(hint, { stateBranch: true })).toContain("with `--state-branch`");
  expect(shown(hint, { state: "my state" })).toContain("with `--state 'my state'`");
  expect([shown(hint, {}), shown("1 published", { stateBranch: true })]).toEqual([hint, "1 published"]);
});
