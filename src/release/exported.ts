// What consumers are told of each record.
import type { ExportedRecord, RowReason } from "../model/exported.ts";
import type { Publication, StoredRecord, UnseenUrl } from "../model/store.ts";
import { disputedFields } from "./disputes.ts";
import { holdReason } from "./held-values.ts";
import { hasData } from "./known-values.ts";
import { lastSeenOf } from "./readings.ts";

const NO_DATA = { seenAt: null, runId: null, changedAt: null, data: null };

/** `whyStale` answers where what was read at that time is no longer the site's latest word. */
export function exportedRecord(
  spec: string,
  record: StoredRecord,
  publication: Publication,
  whyStale: (seenAt: string) => string | undefined,
): ExportedRecord {
  const { id, url, changedAt, missingSince, columns, data, provenance, held } = record;
  const { version, parentVersion, at: seenAt, runId } = lastSeenOf(record, publication);
  const stale = record.status === "seen" ? whyStale(seenAt) : undefined;
  const status = stale === undefined ? record.status : "stale";
  const reason =
    status === "stale" ? stale : status === "held" ? holdReason(record, publication.fields) : record.reason;
  const accepted = disputedFields(record).filter((field) => data[field] !== null);
  // No spreads: they would be a fifth of the cost of a large export.
  const isRead = hasData(record);
  return {
    spec,
    version,
    parentVersion,
    id,
    url,
    status,
    seenAt: isRead ? seenAt : null,
    runId: isRead ? runId : null,
    changedAt: isRead ? changedAt : null,
    missingSince,
    reason,
    data: isRead ? data : null,
    provenance,
    accepted: accepted.length > 0 ? accepted : undefined,
    columns,
    held: held && { fields: held.fields, data: held.data, provenance: held.provenance },
  };
}

export function exportedUnseen(
  spec: string,
  unseen: Omit<UnseenUrl, "reason"> & { reason: UnseenUrl["reason"] | RowReason; sheetUrl?: string },
): ExportedRecord {
  const { version, parentVersion, url, reason, message, columns, sheetUrl } = unseen;
  const status = "never_seen";
  return {
    spec,
    version,
    parentVersion,
    id: url,
    url,
    status,
    ...NO_DATA,
    reason,
    message,
    provenance: {},
    columns,
    sheetUrl,
  };
}
