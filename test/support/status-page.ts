// The status page in a real browser, which can reach nothing but files and loopback.
import { BROWSER } from "./platform.ts";

export const BROWSER_OPTIONS = {
  executablePath: BROWSER,
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-quic"],
};

/** Waits until the view that the address names is on show. */
export async function settled(tab) {
  await tab.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  await tab.waitForFunction(
    () => document.querySelector("main :is(h1, .notice)") && !document.querySelector('[aria-busy="true"]'),
  );
}

/** The text of each cell of the rows that match, with a space wherever an element begins. */
export async function cells(tab, rows: string): Promise<string[][]> {
  await settled(tab);
  return tab.$$eval(rows, (found) => {
    const textOf = (node) =>
      node.nodeType === Node.TEXT_NODE ? node.data : ` ${[...node.childNodes].map(textOf).join("")} `;
    return found.map((row) => [...row.children].map((cell) => textOf(cell).replace(/\s+/g, " ").trim()));
  });
}
