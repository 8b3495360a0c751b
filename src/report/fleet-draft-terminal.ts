import { type DraftedSite, type FleetDraftReport, needsReview } from "../model/draft.ts";
import { paragraphs, plural, truncate } from "../model/text.ts";
import { renderDiagnostics } from "./diagnostics.ts";
import { type Paint, safe, table } from "./terminal.ts";

const REMARKS_A_SITE = 3;
const COLORS = { drafted: "green", "needs review": "yellow", "not drafted": "red" } as const;

export function resultOf({ draft }: DraftedSite): keyof typeof COLORS {
  return !draft ? "not drafted" : needsReview(draft) ? "needs review" : "drafted";
}

export function renderFleetDraft({ watchList, sites, diagnostics }: FleetDraftReport, paint: Paint): string {
  const file = safe(watchList.file);
  const drafted = sites.filter(({ draft }) => draft).length;
  const rows = sites.map((one) => {
    const { title, price, currency } = one.draft?.samples[0]?.data ?? {};
    const sample = price ? `${price} ${currency ?? ""}  ${truncate(String(title ?? ""), 30)}` : "";
    const result = paint(COLORS[resultOf(one)], resultOf(one));
    return [safe(one.site), String(one.rows), one.draft ? safe(one.name) : "", result, safe(sample)];
  });
  const mend = sites.some((one) => resultOf(one) === "needs review") ? "mend the specs that need review, " : "";
  const header = ["shop", "rows", "spec", "result", "for example"].map((name) => paint("dim", name));
  return paragraphs([
    watchList.isNew && `${file} is now the \`watchlist\` of sitespec.yml.`,
    sites.length > 0 && table([header, ...rows]),
    ...sites.map((one) => renderRemarks(one, paint)),
    renderDiagnostics(diagnostics, paint),
    sites.length === 0
      ? `Every row of ${file} that has a URL has a spec already.`
      : `Drafted ${drafted} of ${plural(sites.length, "shop")}, for the ${plural(watchList.rows, "row")} of ${file}.`,
    drafted > 0 &&
      `Next: ${mend}compare the examples with their pages, then run \`sitespec monitor\` and \`sitespec export --format csv\`.`,
  ]);
}

function renderRemarks({ site, draft, problems }: DraftedSite, paint: Paint): string {
  const found = [...problems, ...(draft?.diagnostics ?? [])];
  const remarks = [
    ...(draft?.missing ?? []).map((field) => `no strategy reads \`${field}\``),
    ...found.map(({ message }) => message),
    ...[...(draft?.failing ?? []), ...(draft?.unused ?? [])].map(({ page, reason }) => `${page}: ${reason}`),
  ];
  if (remarks.length === 0) return "";
  const more = remarks.length - REMARKS_A_SITE;
  const lines = [
    ...remarks.slice(0, REMARKS_A_SITE),
    ...(more > 0 ? [`and ${more} more, which \`--format json\` lists`] : []),
    ...new Set(found.flatMap(({ help }) => (help ? `help: ${help}` : []))),
  ];
  return [paint("bold", safe(site)), ...lines.map((line) => `  ${safe(line)}`)].join("\n");
}
