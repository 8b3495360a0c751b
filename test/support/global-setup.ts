import { BROWSER, findProgram, isPosix } from "./platform.ts";

const PROGRAMS = ["act", "actionlint", "openssl", "sqlite3", "tinyproxy", "zizmor"];

export default function announceSkippedTests() {
  const missing = [...(BROWSER ? [] : ["chromium"]), ...PROGRAMS.filter((name) => !findProgram(name))];
  if (missing.length > 0) console.log(`Not on the PATH: ${missing.join(", ")}. The tests that need them are skipped.`);
  if (!isPosix)
    console.log("The tests that need signals, a shell, file modes or symbolic links are skipped on Windows.");
  if (!process.env.SITESPEC_CORPUS)
    console.log("SITESPEC_CORPUS is not set: the tests that read the corpus are skipped.");
}
