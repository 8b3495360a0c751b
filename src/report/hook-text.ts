// A hook's message for people, in Slack's markup.

import { headline } from "../drift/rules.ts";
import { groupBy } from "../model/collections.ts";
import type { HookAlert, HookChange, HookMove, HookNews } from "../model/notify.ts";
import type { Value } from "../model/record.ts";
import { stateFlagOf } from "../model/state-flag.ts";
import { compareText, paragraphs, plural, quote, truncate } from "../model/text.ts";
import { safe } from "./terminal.ts";
import { formatTime, webUrl } from "./words.ts";

/** Slack advises 4,000 characters, and splits or cuts what is longer. The headings and last lines take the rest. */
const LINES_LENGTH = 3400;
/** From so many sites with the same news on, they share a line. */
const SITES_A_GROUP = 4;
const NAMED_SITES = 12;
const LONGEST_LINK = 300;

const HAPPENED = {
  began: "trouble began",
  changed: "a new cause",
  ended: "recovered",
  removed: "no longer monitored",
};

export const TEST_TEXT = "This is a test from sitespec. The hook works.";

interface Line {
  text: string;
  /** How many changes or alerts it stands for. */
  count: number;
}

export function renderHookText({ changes, alerts, omitted }: HookNews, stateBranch?: string): string {
  const state = stateFlagOf({ stateBranch });
  const lines = changeLines(changes);
  const [allAlerts, allChanges] = [alerts.length + (omitted?.alerts ?? 0), lines.length + (omitted?.changes ?? 0)];
  const [earliest = ""] = changes.map(({ at }) => at).sort(compareText);
  const trouble = section(plural(allAlerts, "site alert"), alertLines(alerts), allAlerts, {
    length: allChanges > 0 ? LINES_LENGTH / 2 : LINES_LENGTH,
    command: `sitespec status${state}`,
  });
  const moves = section(plural(allChanges, "change"), lines, allChanges, {
    length: LINES_LENGTH - trouble.length,
    command: `sitespec export --changes${earliest && ` --since ${earliest.slice(0, 10)}`}${state}`,
  });
  return paragraphs([trouble, moves]);
}

function section(title: string, lines: Line[], total: number, room: { length: number; command: string }): string {
  if (total === 0) return "";
  let used = 0;
  const end = lines.findIndex(({ text }) => {
    used += text.length + 3;
    return used > room.length;
  });
  const shown = end < 0 ? lines : lines.slice(0, end);
  const left = shown.reduce((rest, { count }) => rest - count, total);
  return [
    `*${title}*`,
    ...shown.map(({ text }) => `• ${text}`),
    ...(left > 0 ? [`… and ${left} more, left out for length. See \`${room.command}\``] : []),
  ].join("\n");
}

function alertLines(alerts: HookAlert[]): Line[] {
  const summary = ({ event, causes }: HookAlert): string =>
    [HAPPENED[event], causes.map(headline).join("; ")].filter(Boolean).join(": ");
  const groups = groupBy(alerts, summary);
  return alerts.flatMap((alert) => {
    const same = groups.get(summary(alert)) ?? [];
    if (same.length < SITES_A_GROUP) {
      const detail = alert.causes[0] ? ` (${prose(alert.causes[0].message)})` : "";
      return { text: `${code(alert.spec)}, ${escaped(summary(alert))}${detail}`, count: 1 };
    }
    if (alert !== same[0]) return [];
    const names = same.slice(0, NAMED_SITES).map(({ spec }) => code(spec));
    const others = same.length > NAMED_SITES ? ` and ${same.length - NAMED_SITES} more` : "";
    return {
      text: `${same.length} sites, ${escaped(summary(alert))} (${names.join(", ")}${others})`,
      count: same.length,
    };
  });
}

function changeLines(changes: HookChange[]): Line[] {
  const hasSeveralRuns = new Set(changes.map(({ runId }) => runId)).size > 1;
  const texts = changes.map(({ spec, id, url, kind, data, moves, version, specChanged, at }) => {
    const remarks = [
      kind === "restored" && "*correction:* the earlier value was wrong",
      kind === "confirmed" && "confirmed by a person",
      specChanged && `with a new spec version, ${code(version)}`,
      hasSeveralRuns && formatTime(at),
    ];
    const what = `${code(data.title ?? data.name ?? id)} at ${link(spec, url)}: ${moves.map(moveText).join("; ")}`;
    return [what, ...remarks.filter(Boolean)].join(" · ");
  });
  // A record has a change for each of its rows in a sheet.
  return Array.from(new Set(texts), (text) => ({ text, count: 1 }));
}

function moveText({ field, before, after, share, currency, currencyBefore, crossed = [] }: HookMove): string {
  const amount = (value: Value, unit?: string): string =>
    shown(value) + (unit && value !== null ? ` ${shown(unit)}` : "");
  const percent = share === undefined ? "" : ` (${share < 0 ? "−" : "+"}${Number(Math.abs(share * 100).toFixed(1))}%)`;
  const limits = crossed.map(
    ({ side, limit, column }) =>
      `, now ${side} ${column ? `${code(column)} ` : ""}${currency && Number(limit.toFixed(2)) === limit ? limit.toFixed(2) : limit}`,
  );
  return `${escaped(field)} ${amount(before, currencyBefore)} → ${amount(after, currency)}${percent}${[...new Set(limits)].join("")}`;
}

/** Amounts, stock and currency codes are sitespec's own words. Anything else is the page's. */
function shown(value: Value): string {
  if (value === null) return "none";
  return /^(-?\d+(\.\d+)?|[A-Z]{3}|true|false)$/.test(String(value)) ? String(value) : code(value);
}

function link(label: string, url: string): string {
  const href = webUrl(url)?.replace(/[|@`]/g, encodeURIComponent);
  return href && href.length <= LONGEST_LINK ? `<${escaped(href)}|${escaped(label)}>` : code(label);
}

/** Inside code, `*`, `_` and `:name:` mean nothing. */
function code(text: Value): string {
  return escaped(quote(text, 80));
}

/** A message's backticks already mark its page text. Cutting it must not leave one open. */
function prose(message: string): string {
  const short = truncate(message, 240);
  return escaped(short.split("`").length % 2 === 0 ? `${short}\`` : short);
}

/** Slack pings only for `<!channel>` and its like. Other chats also do for a bare `@all`. */
function escaped(text: string): string {
  return safe(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("@", "@\u200b");
}
