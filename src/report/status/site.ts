import { percent } from "../../model/drift.ts";
import type { Value } from "../../model/record.ts";
import type { Activity, PriceHistory, RecentChange, SiteStatus } from "../../model/status.ts";
import { truncate } from "../../model/text.ts";
import { formatAge, formatTime } from "../alerts.ts";
import { priceChart, runBars } from "./charts.ts";
import { html, link, type Markup, message } from "./html.ts";
import { healthLabel, listedAlerts, lowestWinRates, summary } from "./summary.ts";

const MAX_PROBLEMS = 6;
const MAX_FIELDS = 6;

/** A row of the list, which opens to the site's details. */
export function siteRow(site: SiteStatus, activity: Activity | undefined, now: string, open: boolean): Markup {
  const { name, health, seenAt, runs } = site;
  return html`<details class="site ${health}"${open && html` open`}>
    <summary class="row">
      <span class="name"><b>${name}</b><small>${site.site}</small></span>
      <span class="pill">${healthLabel(health)}</span>
      <span class="note">${message(truncate(summary(site), 160))}</span>
      <span class="runs">${runs.length > 0 && runBars(lowestWinRates(site), runs)}</span>
      <span class="count">${seenAt && site.records.toLocaleString("en")}</span>
      <span class="age">${seenAt ? formatAge(seenAt, now) : "no data"}</span>
    </summary>
    <div class="body">
      ${problems(site)}
      <div class="columns">${winRates(site)}${changes(activity?.changes ?? [])}</div>
      ${prices(activity?.prices ?? [], seenAt ?? now)}
      <p class="facts">${facts(site)}</p>
    </div>
  </details>`;
}

function problems(site: SiteStatus): Markup | false {
  const { diagnostics, blocks } = site;
  const items = [
    ...diagnostics.map((problem) => message(problem.message)),
    ...listedAlerts(site).map(
      (alert) => html`${message(alert.message)} <small>since ${formatTime(alert.since)}</small>`,
    ),
    ...blocks.map((block) => html`blocked: ${message(truncate(block, 300))}`),
  ].slice(0, MAX_PROBLEMS);
  return items.length > 0 && html`<ul class="problems">${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}

/** The fields that did worst come first. */
function winRates({ winRates: byField, runs }: SiteStatus): Markup | false {
  const fields = Object.entries(byField)
    .map(([field, rates]) => ({ field, rates, lowest: Math.min(...rates.filter((rate) => rate !== null)) }))
    .filter(({ lowest }) => lowest <= 1)
    .sort((a, b) => a.lowest - b.lowest)
    .slice(0, MAX_FIELDS);
  const rows = fields.map(({ field, rates }) => {
    const latest = rates.at(-1) ?? null;
    return html`<code>${field}</code>${runBars(rates, runs)}<span>${latest === null ? "–" : percent(latest)}</span>`;
  });
  return rows.length > 0 && html`<section><h3>Primary strategy wins</h3><div class="wins">${rows}</div></section>`;
}

function changes(recent: RecentChange[]): Markup | false {
  const shown = (value: Value = null): string => (value === null ? "none" : truncate(String(value), 40));
  const rows = recent.map(
    ({ at, label, url, what, before, after }) => html`<tr>
      <td>${at.slice(0, 10)}</td>
      <td>${link(label, url)}</td>
      <td><small>${what}</small> ${before !== undefined && html`${shown(before)} → <b>${shown(after)}</b>`}</td>
    </tr>`,
  );
  return rows.length > 0 && html`<section><h3>Recent changes</h3><table>${rows}</table></section>`;
}

function prices(histories: PriceHistory[], until: string): Markup | false {
  const cards = histories.map((history) => {
    const { label, url, currency, points } = history;
    const known = points.flatMap(({ price }) => price ?? []).sort((a, b) => Number(a) - Number(b));
    const range = known[0] === known.at(-1) ? "unchanged" : `${known[0]} to ${known.at(-1)}`;
    const price = points.at(-1)?.price;
    return html`<figure>
      <figcaption>${link(label, url)}<b>${price ? `${price} ${currency ?? ""}` : "no price"}</b></figcaption>
      ${priceChart(history, until)}
      <small>${range}, since <time>${points[0]?.at.slice(0, 10)}</time></small>
    </figure>`;
  });
  return cards.length > 0 && html`<section><h3>Price history</h3><div class="prices">${cards}</div></section>`;
}

function facts({ version, lastRunAt, seenAt, held, issue }: SiteStatus): Markup {
  const texts = [
    version && `Spec ${version}`,
    lastRunAt ? `last run ${formatTime(lastRunAt)}` : "not run yet",
    seenAt && seenAt !== lastRunAt && `data from ${formatTime(seenAt)}`,
    held > 0 && `${held} held`,
  ];
  return html`${texts.filter(Boolean).join(" · ")}${issue && html` · ${link(`issue #${issue.number}`, issue.url)}`}`;
}
