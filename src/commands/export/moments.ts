import { SitespecError } from "../../model/diagnostic.ts";
import type { HistoryStep, Moment } from "../../model/history.ts";
import { compareText, quote } from "../../model/text.ts";
import type { SiteReader } from "../../state/site-reader.ts";

/** The moment to ask each site about. For a site that a named run did not cover, that is the time when the run ended. */
export function momentOfEach(sites: SiteReader[], moment: Moment): (site: SiteReader) => Moment {
  if (!("run" in moment)) return () => moment;
  const steps = new Map(sites.map((site) => [site, stepOfRun(site, moment.run)]));
  const end = [...steps.values()]
    .flatMap((step) => step?.at ?? [])
    .sort(compareText)
    .at(-1);
  if (end !== undefined) return (site) => (steps.get(site) ? moment : { time: end });
  throw new SitespecError({
    code: "unknown-run",
    message: `${quote(moment.run)} is neither a time nor a run in the history`,
    help: "write a time as `24h`, `7d`, `2027-01-31` or `2027-01-31T06:00Z`; a run's id is in an export's `runId`",
  });
}

function stepOfRun(site: SiteReader, run: string): HistoryStep | undefined {
  try {
    return site.askHistory((history) => history.stepsOfRun(run)[0]);
  } catch (error) {
    // The site's own part reports it.
    if (error instanceof SitespecError) return undefined;
    throw error;
  }
}
