import type { Diagnostic } from "../model/diagnostic.ts";
import type { Delivery, HookPayload } from "../model/notify.ts";
import { quote } from "../model/text.ts";
import type { Receipt } from "./outbox.ts";

export interface Letter {
  /** The hook's variable. */
  hook: string;
  payload: HookPayload;
}

export function deliveryOf({ hook, payload, receipt }: Letter & Partial<Posted>): Delivery {
  const { id, text, changes, alerts, omitted = { changes: 0, alerts: 0 } } = payload;
  const outcome = receipt === undefined ? "due" : receipt === "delivered" ? "sent" : "failed";
  return { hook, outcome, id, text, changes: changes.length + omitted.changes, alerts: alerts.length + omitted.alerts };
}

export function deliveryWarnings(posted: (Letter & Posted)[], help: string): Diagnostic[] {
  return posted.flatMap(({ hook, problem }) =>
    problem
      ? { code: "hook-failed", severity: "warning", message: `${quote(hook)} was not told: ${problem}`, help }
      : [],
  );
}

export interface Posted {
  receipt: Receipt;
  /** Why it was not delivered. */
  problem?: string;
}

/** Starting afresh repeats some news. Waiting for a person to delete the file would silence every hook. */
export const NOTES_LOST: Diagnostic = {
  code: "hook-notes-damaged",
  severity: "warning",
  message: "the state file `hooks.jsonl` was damaged, so the hooks start again from the latest run",
  help: "news that was still waiting is in `sitespec export --changes --since 7d`",
};
