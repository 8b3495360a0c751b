import { groupBy } from "../model/collections.ts";
import type { Value } from "../model/record.ts";
import { CHANGE_KINDS, type ChangeRow, type ChangeRowKind, type PageRun, siteTag } from "../model/status-page.ts";
import { formatTime } from "../report/words.ts";
import { Chips, Results, Search, Select, SiteSelect, Title } from "./controls.tsx";
import { index } from "./data.ts";
import { Loaded } from "./loaded.tsx";
import { pageOf, productHref, type Route, siteHref } from "./route.ts";
import { type SearchQuery, search } from "./search.ts";
import { counted, Money, Pill, Share, spaced } from "./text.tsx";
import { Unreadable } from "./unreadable.tsx";

const KIND_LABELS: Record<ChangeRowKind, string> = {
  price: "Prices",
  held: "Held",
  stock: "Stock",
  range: "New or gone",
  other: "Other fields",
  retracted: "Retracted",
};

function sizeOf(runs: PageRun[], kinds: readonly ChangeRowKind[] = CHANGE_KINDS): number {
  return runs.flatMap(({ counts }) => kinds.map((kind) => counts[kind])).reduce((sum, size) => sum + size, 0);
}

function runLabel(run: PageRun): string {
  return `${run.cause === "run" ? "Run" : run.cause} of ${formatTime(run.at)} · ${counted(sizeOf([run]), "change")}`;
}

export function Changes({ route }: { route: Route }) {
  const { q = "", site, kind, run } = route.params;
  const runs = run ? index.runs.filter(({ key }) => key === run) : index.runs;
  const from = sizeOf(index.runs.slice(0, Math.max(0, index.runs.indexOf(runs[0] as PageRun))));
  const query: SearchQuery<"changes"> = {
    list: "changes",
    text: q,
    tags: [site && siteTag(site), kind].filter((tag) => tag) as string[],
    range: [from, from + sizeOf(runs)],
    page: pageOf(route),
  };
  // The index counts a run's changes, but not one site's or one search's.
  const countOf = (kinds?: ChangeRowKind[]): number | undefined => (site || q ? undefined : sizeOf(runs, kinds));
  const kinds = CHANGE_KINDS.map((one) => ({ value: one, label: KIND_LABELS[one], count: countOf([one]) }));
  const runChoices = index.runs.map((one) => ({ value: one.key, label: runLabel(one) }));
  return (
    <>
      <Title>Changes</Title>
      <Unreadable what="changes" />
      <div class="filters">
        <Search route={route} label="Find by name, SKU or any column" />
        <SiteSelect route={route} />
        <Select route={route} param="run" label="Run" choices={[{ value: "", label: "All runs" }, ...runChoices]} />
      </div>
      <Chips
        route={route}
        param="kind"
        label="Kind"
        choices={[{ value: "", label: "All", count: countOf() }, ...kinds]}
      />
      <Loaded asked={query} load={(signal) => search(query, signal)}>
        {(found) => (
          <Results route={route} found={found} noun="change">
            <table class="changes">
              <thead>
                <tr>
                  <th>Product</th>
                  <th>Site</th>
                  <th>What</th>
                  <th>Change</th>
                  <th class="number">Move</th>
                </tr>
              </thead>
              {[...groupBy(found.rows, (row) => row.run)].map(([key, rows]) => (
                <tbody key={key}>
                  <tr class="run">
                    <th scope="rowgroup" colSpan={5}>
                      {runLabel(index.runs.find((one) => one.key === key) as PageRun)}
                    </th>
                  </tr>
                  {rows.map((row, place) => (
                    <Row key={place} row={row} />
                  ))}
                </tbody>
              ))}
            </table>
          </Results>
        )}
      </Loaded>
      <p class="hint">
        Every change since {formatTime(index.changesSince)}, newest run first; in each, prices come first, by the size
        of their move. Earlier prices are in each product's chart, and <code>sitespec export --changes --since</code>{" "}
        gives all changes.
      </p>
    </>
  );
}

function Row({ row }: { row: ChangeRow }) {
  const { kind, site, product, name, what, before, after, currencies, share, notes = [] } = row;
  const shown = (value: Value = null, currency: string | null = null) => {
    if (value === null) return <span class="soft">none</span>;
    return currencies ? (
      <Money price={String(value)} currency={currency} />
    ) : kind === "stock" ? (
      spaced(String(value))
    ) : (
      String(value)
    );
  };
  const Move = notes.includes("retracted") ? "s" : "span";
  return (
    <tr>
      <th scope="row">{product === undefined ? name : <a href={productHref(product)}>{name}</a>}</th>
      <td>
        <a href={siteHref(site)}>{site}</a>
      </td>
      <td>
        {spaced(what)} {kind === "held" && <Pill tone="warn">held</Pill>}{" "}
        {notes.map((note) => (
          <Pill key={note} tone={note === "retracted" ? "bad" : "plain"}>
            {note}
          </Pill>
        ))}
      </td>
      <td>
        <Move>
          {before !== undefined && <>{shown(before, currencies?.[0])} → </>}
          {after !== undefined && <b>{shown(after, currencies?.[1])}</b>}
        </Move>
      </td>
      <td class="number">
        <Move>{share !== undefined && <Share share={share} />}</Move>
      </td>
    </tr>
  );
}
