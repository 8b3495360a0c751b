import type { Diagnostic } from "../model/diagnostic.ts";
import type { IssueSettings } from "../model/drift.ts";
import type {
  FiledIssue,
  IssueContext,
  IssueNotes,
  IssueOutcome,
  IssuePlan,
  IssueRepair,
  IssueReport,
  SiteTrouble,
} from "../model/issue.ts";
import { compareText, messageOf, plural, quote } from "../model/text.ts";
import { IssueMemory } from "../notify/issue-memory.ts";
import { planIssue } from "../notify/issue-plan.ts";
import type { Incident, Subject } from "../notify/subject.ts";
import { renderClosedBody, renderComment } from "../report/issue/comment.ts";
import { renderIncident } from "../report/issue/incident.ts";
import { isMendable } from "../report/issue/next-steps.ts";
import { renderSiteIssue } from "../report/issue/site.ts";
import type { GitHub } from "./client.ts";
import { GitHubError } from "./failure.ts";
import { IssueFinder } from "./issue-finder.ts";
import { withoutMarker } from "./issue-marker.ts";
import { changesOf, type IssueEdit, IssueWriter } from "./issue-writer.ts";

const DEFAULT_LABELS = ["sitespec-drift"];
const DEFAULT_MAX_NEW = 10;
/** After so many requests have failed despite the client's retries, the pass gives up. */
const MAX_OUTAGES = 3;

export interface Filing {
  github: GitHub;
  settings: IssueSettings;
  context: IssueContext;
  /** Sites get their new issues in this order. */
  subjects: Subject[];
  /** Brought up to date as issues are found and filed. */
  notes: IssueNotes;
  /** By spec name. A site whose spec was removed has none. */
  troubles: Map<string, SiteTrouble>;
  dryRun: boolean;
  repairFor?: (name: string) => Promise<IssueRepair | undefined>;
}

/** One run's pass over the issues: for each site or incident, find, plan, apply. */
export class IssueFiler {
  readonly #filing: Filing;
  readonly #memory: IssueMemory;
  readonly #finder: IssueFinder;
  readonly #writer: IssueWriter;
  readonly #diagnostics: Diagnostic[] = [];
  #open = new Map<string, FiledIssue>();
  #newLeft: number;
  #outagesLeft = MAX_OUTAGES;

  constructor(filing: Filing) {
    this.#filing = filing;
    this.#memory = new IssueMemory(filing.notes, filing.subjects);
    const renamed = new Map(filing.subjects.map(({ key, formerKey = key }) => [formerKey, key]));
    this.#finder = new IssueFinder(filing.github, filing.notes, renamed);
    this.#writer = new IssueWriter(filing.github, this.#finder, filing.settings.labels ?? DEFAULT_LABELS);
    this.#newLeft = filing.settings.max_new_per_run ?? DEFAULT_MAX_NEW;
  }

  async file(): Promise<IssueReport> {
    const { subjects: fleet, notes, settings } = this.#filing;
    await this.#listOpen(fleet);
    const report: IssueReport = { sites: [], incidents: [], diagnostics: this.#diagnostics };

    const covered = new Map<string, IssueOutcome>();
    for (const incident of this.#memory.incidents(fleet, new Set(this.#open.keys()), settings.incident_sites)) {
      const outcome = await this.#settle(incident);
      report.incidents.push(outcome);
      for (const { name } of incident.members) covered.set(name, { ...outcome, name, action: "incident" });
    }
    for (const site of fleet) {
      if (site.causes.length > 0 || this.#open.has(site.key) || notes[site.key]?.open)
        report.sites.push(covered.get(site.name) ?? (await this.#settle(site)));
    }
    report.sites.sort((a, b) => compareText(a.name, b.name));
    const deferred = [...report.incidents, ...report.sites].filter(({ action }) => action === "deferred").length;
    if (deferred > 0) {
      const message = `${plural(deferred, "issue")} will be opened by later runs`;
      const help = "raise `issues.max_new_per_run` in sitespec.yml to open more at once";
      this.#diagnostics.push({ code: "issues-deferred", severity: "warning", message, help });
    }
    return report;
  }

  async #listOpen(fleet: Subject[]): Promise<void> {
    const isBusy =
      fleet.some(({ causes }) => causes.length > 0) || Object.values(this.#filing.notes).some(({ open }) => open);
    try {
      this.#open = await (isBusy ? this.#finder.open() : this.#finder.newestOpen());
    } catch (error) {
      this.#fail(error);
      this.#outagesLeft = 0;
    }
  }

  async #settle(subject: Subject | Incident): Promise<IssueOutcome> {
    const action = this.#outagesLeft > 0 ? await this.#act(subject).catch((error) => this.#fail(error)) : "failed";
    const note = this.#filing.notes[subject.key];
    return { name: subject.name, action, ...(note && { number: note.number, url: note.url }) };
  }

  async #act(subject: Subject | Incident): Promise<IssueOutcome["action"]> {
    const { dryRun } = this.#filing;
    const { key } = subject;
    let issue = this.#open.get(key);
    if (!issue) {
      const quiet = this.#memory.whyNotToOpen(subject);
      if (quiet) return quiet;
      if (this.#newLeft === 0) return "deferred";
      issue = await this.#finder.find(key);
      if (issue && this.#memory.isOfPastIncident(issue, subject)) issue = undefined;
    }
    const told = issue && this.#memory.toldOn(issue, subject);
    const plan = planIssue(subject, issue?.state, told);
    // An issue that a person closed stays on watch until its causes are muted or gone.
    const muted = plan.action === "muted" ? plan.muted : undefined;
    if (issue) this.#memory.remember(subject, issue, { open: !muted, muted, told });
    if (plan.action === "unchanged" || plan.action === "muted") return plan.action;

    const edit = await this.#render(subject, plan, issue);
    if (issue && !changesOf(issue, edit)) return "unchanged";
    if (plan.action === "opened" || plan.action === "reopened") this.#newLeft--;
    if (dryRun) return plan.action;
    if (issue) await this.#writer.edit(issue, edit);
    this.#memory.remember(subject, issue ?? (await this.#writer.create(edit)), { open: edit.open, told: plan.told });
    return plan.action;
  }

  async #render(
    subject: Subject | Incident,
    plan: Extract<IssuePlan, { told: object }>,
    issue?: FiledIssue,
  ): Promise<IssueEdit> {
    const { troubles, context } = this.#filing;
    const { told, news } = plan;
    const marker = { key: subject.key, ...told };
    const sites = ("members" in subject ? subject.members : [subject]).flatMap(({ name }) => troubles.get(name) ?? []);
    const edit = { marker, open: plan.action !== "closed", comment: news && renderComment(news, sites, context) };
    if (!edit.open && issue && news)
      return { ...edit, title: issue.marker?.title ?? "", body: renderClosedBody(news, withoutMarker(issue.body)) };
    const [site] = sites;
    if ("members" in subject || !site) return { ...edit, ...renderIncident(sites, context) };
    const repair = isMendable(site) ? await this.#repair(site.name) : undefined;
    return { ...edit, ...renderSiteIssue(site, context, repair) };
  }

  /** An issue without its repair is better than none. */
  async #repair(name: string): Promise<IssueRepair | undefined> {
    try {
      return await this.#filing.repairFor?.(name);
    } catch (error) {
      const message = `no repair was made for ${quote(name)}: ${messageOf(error)}`;
      this.#diagnostics.push({ code: "repair-failed", severity: "warning", message });
      return undefined;
    }
  }

  /** Trouble with one issue leaves the others their turn; trouble with the token or the repository ends the pass. */
  #fail(error: unknown): "failed" {
    if (!(error instanceof GitHubError)) throw error;
    const { kind, diagnostics } = error;
    if (kind === "unavailable") this.#outagesLeft--;
    else if (kind !== "refused" && kind !== "not-found") this.#outagesLeft = 0;
    const severity = kind === "unavailable" || kind === "rate-limit" ? "warning" : "error";
    this.#diagnostics.push(...diagnostics.map((diagnostic): Diagnostic => ({ ...diagnostic, severity })));
    return "failed";
  }
}
