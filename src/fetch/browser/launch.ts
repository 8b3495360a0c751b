import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import type { Browser } from "playwright-core";
import { messageOf, quote } from "../../model/text.ts";
import { FetchError } from "../failure.ts";
import { loadDriver } from "./driver.ts";

const NAMES = ["google-chrome-stable", "google-chrome", "chromium", "chromium-browser", "chrome", "microsoft-edge"];
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];

/** The browser has no network of its own. Whatever escapes our interception meets a proxy whose name cannot resolve. */
const ARGUMENTS = [
  "--proxy-server=http://no-network.invalid:9",
  "--proxy-bypass-list=<-loopback>",
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--disable-gpu",
];
const KEPT_VARIABLES =
  /^(PATH|HOME|TMPDIR|TE?MP|LANG|XDG_\w+|FONTCONFIG_\w+|LD_LIBRARY_PATH|SYSTEMROOT|USERPROFILE|LOCALAPPDATA)$/i;

export async function launchBrowser(root: string, setting?: string): Promise<Browser> {
  const executablePath = findBrowser(root, setting ?? (process.env.SITESPEC_BROWSER || undefined));
  const driver = await loadDriver(root);
  try {
    return await driver.launch({
      executablePath,
      args: ARGUMENTS,
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => KEPT_VARIABLES.test(name))),
      // Chromium refuses its sandbox to root.
      chromiumSandbox: process.getuid?.() !== 0 && process.env.SITESPEC_BROWSER_SANDBOX !== "off",
      // The run closes the browser itself, once it has paused and saved.
      handleSIGHUP: false,
      handleSIGINT: false,
      handleSIGTERM: false,
    });
  } catch (error) {
    const cause = /sandbox(ing)? failed|no usable sandbox/i.test(messageOf(error))
      ? "its sandbox is not available here; in a container that is isolated itself, set `SITESPEC_BROWSER_SANDBOX=off`"
      : quote(messageOf(error).split("\n", 1)[0], 200);
    throw new FetchError("not_configured", `the browser ${quote(executablePath)} did not start: ${cause}`);
  }
}

function findBrowser(root: string, named?: string): string {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const onPath = (name: string): string[] => folders.map((folder) => join(folder, name));
  const places = named ? [...onPath(named), resolve(root, named)] : [...NAMES.flatMap(onPath), ...USUAL_PLACES];
  const found = places.find((place) => existsSync(place));
  if (found) return found;
  throw new FetchError(
    "not_configured",
    `\`source.render\` needs a browser, and ${named ? `${quote(named)} does not exist` : "none is on the PATH"}; install Chrome or Chromium (\`apt-get install chromium\`), or give its path in \`SITESPEC_BROWSER\``,
  );
}
