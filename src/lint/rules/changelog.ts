import { quote } from "../../model/text.ts";
import { changelogVersion } from "../../spec/changelog.ts";
import type { LintRule } from "../rule.ts";

export const changelog: LintRule = function* ({ changelog: entries = [], version }) {
  for (const [index, entry] of entries.entries()) {
    const at = ["changelog", index];
    const stated = changelogVersion(entry);
    if (stated === undefined) {
      yield {
        code: "invalid-changelog",
        message: "a changelog entry needs a version and what changed",
        help: `write ${quote(`"${version || "1.0.0"}: what changed"`)}`,
        at,
      };
    } else if (index === 0 && version !== "" && stated !== version) {
      yield {
        code: "changelog-mismatch",
        message: `the top changelog entry is for ${stated}, but the version is ${version}`,
        help: `put ${quote(`"${version}: what changed"`)} first: the newest entry is on top`,
        at,
      };
    }
  }
};
