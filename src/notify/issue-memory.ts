import { canonicalJson } from "../model/canonical.ts";
import type { FiledIssue, IssueNote, IssueNotes, IssueTold } from "../model/issue.ts";
import { findIncidents, type Incident, incidentSize, type Subject } from "./subject.ts";

/** What the state knows of the issues: which there are, what each has said, and what people muted. */
export class IssueMemory {
  /** Kept up to date in place. */
  readonly notes: IssueNotes;

  /** A renamed spec takes over the note of its former name. */
  constructor(notes: IssueNotes, fleet: Subject[]) {
    this.notes = notes;
    for (const { key, formerKey } of fleet) {
      const note = formerKey === undefined || notes[key] ? undefined : notes[formerKey];
      if (!note || formerKey === undefined) continue;
      notes[key] = { ...note, formerKey };
      delete notes[formerKey];
    }
  }

  /** The issue's marker is a copy. It counts where the state was lost, or was not saved after the issue was written. */
  toldOn({ number, marker }: FiledIssue, { key }: Subject): IssueTold | undefined {
    const note = this.notes[key];
    const kept = note?.number === number ? note.told : undefined;
    if (!marker || (kept && kept.at >= marker.at && kept.comments >= marker.comments)) return kept;
    const { causes, muted, at, comments } = marker;
    return { causes, muted, at, comments };
  }

  hasUnmuted({ key, causes }: Subject): boolean {
    return causes.some((cause) => !this.notes[key]?.muted?.includes(cause));
  }

  /** `open` has the keys of the issues that are open now. */
  incidents(fleet: Subject[], open: Set<string>, setting: number | undefined): Incident[] {
    const unfiled = fleet.filter((site) => this.hasUnmuted(site) && !open.has(site.key));
    const watched = Object.entries(this.notes).flatMap(([key, note]) => (note.open || note.muted ? key : []));
    return findIncidents(fleet, unfiled, [...open, ...watched], incidentSize(fleet.length, setting));
  }

  /**
   * For a subject that has no open issue: undefined where it should get one. Where it has no causes either, its note is
   * closed. An incident's mute ends then, and a site's lasts.
   */
  whyNotToOpen(subject: Subject | Incident): "muted" | "unchanged" | undefined {
    const { key, causes, active } = subject;
    const note = this.notes[key];
    if (note && causes.length === 0)
      this.notes[key] = { ...note, open: false, muted: "members" in subject ? undefined : note.muted };
    if (!this.hasUnmuted(subject)) return causes.length > 0 ? "muted" : "unchanged";
    return active.length === 0 ? "unchanged" : undefined;
  }

  /** A dismissed incident that has since ended does not mute the next one with its cause. */
  isOfPastIncident({ state }: FiledIssue, subject: Subject | Incident): boolean {
    return state === "dismissed" && "members" in subject && this.notes[subject.key]?.open === false;
  }

  remember({ key }: Subject, { number, url }: FiledIssue, now: Pick<IssueNote, "open" | "muted" | "told">): void {
    const formerKey = this.notes[key]?.number === number ? this.notes[key].formerKey : undefined;
    this.notes[key] = { number, url, ...now, formerKey };
  }
}

/**
 * Another run's notes, with what this one changed in `before`. Where both changed one issue's, the one from the later
 * state of its site stays.
 */
export function mergeNotes(before: IssueNotes, ours: IssueNotes, theirs: IssueNotes): IssueNotes {
  const isChanged = (notes: IssueNotes, key: string): boolean =>
    canonicalJson(notes[key] ?? null) !== canonicalJson(before[key] ?? null);
  const isLater = (key: string): boolean => (ours[key]?.told?.at ?? "") > (theirs[key]?.told?.at ?? "");
  const entries = Object.keys({ ...theirs, ...ours }).flatMap((key) => {
    const note = isChanged(ours, key) && (!isChanged(theirs, key) || isLater(key)) ? ours[key] : theirs[key];
    return note ? [[key, note] as const] : [];
  });
  return Object.fromEntries(entries);
}
