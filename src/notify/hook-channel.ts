// Decides what one webhook is told. Unlike an issue, a hook cannot be muted or answered.
import { groupBy } from "../model/collections.ts";
import { type Alert, causeKey } from "../model/drift.ts";
import type { ExportedChange } from "../model/exported.ts";
import type { FieldMove, FieldTrigger, Hook, HookAlert, HookMemory, Message } from "../model/notify.ts";
import { onset, sequel } from "./news.ts";
import { withNews, withoutChanges } from "./outbox.ts";
import { lastRun, type Subject } from "./subject.ts";
import { correctionsAskedFor, movesAskedFor } from "./triggers.ts";

/** A change that has not been retracted, and that no hook has been offered yet. */
export interface Offered {
  change: ExportedChange;
  moves: FieldMove[];
  step: number;
}

export interface SiteChanges {
  spec: string;
  offered: Offered[];
  /** A `restore` has gone back past changes that were offered before. */
  undoesOffered: boolean;
  isRetracted(step: number): boolean;
}

const EVENTS = {
  began: "began",
  changed: "changed",
  recovered: "ended",
  dispersed: "ended",
  removed: "removed",
} as const;

/** Entries with one variable are one hook, which still gets one POST. */
export function channelsOf(hooks: Hook[], memories: Record<string, HookMemory>, newId: () => string): HookChannel[] {
  return Array.from(
    groupBy(hooks, ({ url }) => url.env),
    ([name, same]) =>
      new HookChannel(
        name,
        same.flatMap(({ on }) => on),
        memories[name],
        newId(),
      ),
  );
}

export class HookChannel implements HookMemory {
  /** Its variable. */
  readonly name: string;
  readonly triggers: FieldTrigger[];
  readonly told: HookMemory["told"];
  outbox: Message[];
  readonly #wantsDrift: boolean;
  readonly #newId: string;

  constructor(name: string, on: Hook["on"], memory: HookMemory | undefined, newId: string) {
    this.name = name;
    this.triggers = on.filter((trigger) => trigger !== "drift");
    this.#wantsDrift = on.includes("drift");
    this.told = this.#wantsDrift ? { ...memory?.told } : {};
    this.outbox = memory?.outbox ?? [];
    this.#newId = newId;
  }

  offerTrouble(subjects: Subject[], alertsOf: (name: string) => Alert[]): void {
    const alerts = (this.#wantsDrift ? subjects : []).flatMap((subject): HookAlert[] => {
      const { key, formerKey = key, name } = subject;
      const known = this.told[key] ?? this.told[formerKey];
      const { told = known, news } = (known ? sequel(subject, known) : onset(subject)) ?? {};
      delete this.told[formerKey];
      if (told?.causes.length) this.told[key] = told;
      else delete this.told[key];
      if (!news) return [];
      const causes = alertsOf(name)
        .filter((alert) => "causes" in news && news.causes.includes(causeKey(alert)))
        .map(({ kind, field, subject, message }) => ({ kind, field, subject, message }));
      return [{ spec: name, event: EVENTS[news.kind], at: lastRun(subject), causes }];
    });
    this.outbox = withNews(this.outbox, this.#newId, { changes: [], alerts });
  }

  /** `currency` is that of the team's prices, where its sheet does not say. */
  offerChanges({ spec, offered, undoesOffered, isRetracted }: SiteChanges, currency?: string): void {
    const unsent = new Set<string>();
    this.outbox = withoutChanges(this.outbox, (change) => {
      const isVoid = change.spec === spec && isRetracted(change.step);
      if (isVoid) unsent.add(change.id);
      return isVoid;
    });
    const changes = offered.flatMap(({ change, moves: all, step }) => {
      const { provenance: _provenance, page: _page, lastKnown: _lastKnown, ...line } = change;
      const isCorrection = change.kind === "restored";
      if (isCorrection && (!undoesOffered || unsent.has(change.id))) return [];
      const moves = (isCorrection ? correctionsAskedFor : movesAskedFor)(this.triggers, all, {
        columns: change.columns,
        currency,
      });
      return moves.length > 0 ? { ...line, moves, step } : [];
    });
    this.outbox = withNews(this.outbox, this.#newId, { changes, alerts: [] });
  }
}
