// The App Router of Next.js, which sends React's flight data in `self.__next_f.push` calls, cut at any byte.
import type { Script } from "../../../page/page.ts";
import type { Embedded, Format } from "../format.ts";
import { callsIn } from "../js-data.ts";
import { holdersIn, member } from "../linked-data.ts";
import { type FlightRow, fromFlight } from "./flight.ts";

const FLIGHT_PUSH = /__next_f(?:\s*(?:\|\||\?\?)=?\s*\[\]\s*\))?\.push\(/g;
const SCRIPT_PUSH = /__next_s(?:\s*(?:\|\||\?\?)=?\s*\[\]\s*\))?\.push\(/g;
/** A push is `[1, text]`, or `[3, base64]` where the bytes are not UTF-8. Other kinds hold no rows. */
const ENCODINGS = new Map<unknown, BufferEncoding>([
  [1, "utf8"],
  [3, "base64"],
]);

export const next = {
  reply: {
    start: /^[\da-f]{0,4}:(?:[[{"]|I[[{]|H[A-Z][["]|T[\da-f]+,)/,
    read: (text) => [{ value: fromFlight(Buffer.from(text)), linked: true }],
  },
  stream: { needles: ["__next_f"], variable: /^__next_f$/, ownScript: /^\s*\(?self\.__next_f/, read: readFlight },
} satisfies Format;

function readFlight(scripts: Script[], chosen?: (script: Script) => boolean): Embedded[] {
  const chunks: Buffer[] = [];
  const chosenBytes: { start: number; end: number }[] = [];
  let end = 0;
  for (const script of scripts) {
    const start = end;
    for (const [push] of callsIn(script.text, FLIGHT_PUSH)) {
      const [encoding, text] = [ENCODINGS.get(member(push, 0)), member(push, 1)];
      if (!encoding || typeof text !== "string") continue;
      const chunk = Buffer.from(text, encoding);
      chunks.push(chunk);
      end += chunk.length;
    }
    if (chosen?.(script)) chosenBytes.push({ start, end });
  }
  const isChosen = (row: FlightRow): boolean =>
    chosenBytes.some(({ start, end }) => start < row.end && row.start < end);
  return end === 0
    ? []
    : [{ value: fromFlight(Buffer.concat(chunks), chosen && isChosen), name: "__next_f", linked: true }];
}

/** The props of the `<Script>` elements that Next.js adds before the page becomes interactive. */
export function earlyScripts(scripts: Script[]): unknown[] {
  return scripts.flatMap(({ text }) => [...callsIn(text, SCRIPT_PUSH)].map(([push]) => member(push, 1)));
}

/** The text of each JSON-LD script that React is to render from this data. */
export function jsonLdIn(data: unknown): string[] {
  const texts: unknown[] = [];
  for (const [props] of holdersIn(data))
    if (typeof props.type === "string" && /^\s*application\/ld\+json/i.test(props.type))
      texts.push(member(props.dangerouslySetInnerHTML, "__html") ?? props.children);
  return texts.filter((text) => typeof text === "string");
}
