// What the monitor makes of values that verification disputes.
import { sha256 } from "../model/canonical.ts";
import type { ExtractedRecord, Provenance, RecordData } from "../model/record.ts";
import type { StoredRecord, Values } from "../model/store.ts";

/** A record's disputes, apart from those that a person has answered. */
export interface Disputes {
  /** With what was read in place of null, for the values that are held or that a person confirmed. */
  data: RecordData;
  /** These keep the record from being published. */
  held: string[];
  /** The record is published without these. */
  omitted: string[];
  /** It has other faults than disputes. */
  isRejected: boolean;
}

export function disputesOf(record: ExtractedRecord, published: StoredRecord | undefined): Disputes {
  const { errors } = record;
  const disputes: Disputes = { data: record.data, held: [], omitted: [], isRejected: record.id === null };
  const fields = disputedFields(record);
  for (const [field, source] of disputedSources(record)) {
    const isAccepted = published?.accepted?.[field] === fingerprintOf(source);
    const invalidates = errors.some((error) => error.field === field);
    if (isAccepted || invalidates) disputes.data = { ...disputes.data, [field]: source.read ?? null };
    if (!isAccepted) disputes[invalidates ? "held" : "omitted"].push(field);
  }
  disputes.isRejected ||= errors.some(({ field = "" }) => !fields.includes(field));
  return disputes;
}

export function disputedFields(record: Values): string[] {
  return disputedSources(record).map(([field]) => field);
}

export function disputedSources({ provenance }: Values): [field: string, source: Provenance][] {
  return Object.entries(provenance).filter(([, { verified, read = null }]) => verified === "disputed" && read !== null);
}

export function disputeReason({ provenance }: Values, field: string): string {
  return provenance[field]?.reason ?? "the page speaks against it";
}

/**
 * `confirm` accepts one value with one objection. If the page later disputes it for another reason, it is held again.
 */
export function fingerprintOf({ read, reason }: Provenance): string {
  return sha256(JSON.stringify([read, reason])).slice(0, 12);
}
