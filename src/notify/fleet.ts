import type { Diagnostic } from "../model/diagnostic.ts";
import type { Alert } from "../model/drift.ts";
import type { SiteTrouble } from "../model/issue.ts";
import type { HookChannel } from "./hook-channel.ts";
import { type Subject, unreadableSubject } from "./subject.ts";

export interface Fleet {
  /** Blocked sites come first. */
  subjects: Subject[];
  /** By spec name. A site whose spec was removed has none. */
  troubles: Map<string, SiteTrouble>;
  /** The sites whose state cannot be read, and which are in neither of those. */
  unreadable: Map<string, Diagnostic[]>;
}

export function offerTrouble(channels: HookChannel[], { subjects, troubles, unreadable }: Fleet, now: string): void {
  const all = [...subjects, ...Array.from(unreadable.keys(), (name) => unreadableSubject(name, now))];
  const alertsOf = (name: string): Alert[] =>
    troubles.get(name)?.alerts ??
    (unreadable.get(name) ?? []).map(({ message }) => ({
      kind: "gate_blocked",
      since: now,
      seenAt: now,
      message,
      samples: [],
    }));
  for (const channel of channels) channel.offerTrouble(all, alertsOf);
}

/** New issues are limited in each run, so the sites that publish nothing get theirs first. */
export function blockedFirst({ subjects, troubles }: Fleet): Subject[] {
  const isPublished = ({ name }: Subject): number => Number(troubles.get(name)?.runs.at(-1)?.published ?? true);
  return subjects.toSorted((a, b) => isPublished(a) - isPublished(b));
}
