// Offers the hooks all that has happened since they were last asked.
import { type Diagnostic, SitespecError } from "../../model/diagnostic.ts";
import type { Cursor } from "../../model/history.ts";
import type { HookNotes } from "../../model/notify.ts";
import { quote } from "../../model/text.ts";
import type { Fleet } from "../../notify/fleet.ts";
import type { HookChannel, Offered } from "../../notify/hook-channel.ts";
import { fieldMoves } from "../../release/field-moves.ts";
import { oncePerColumns } from "../../release/rows.ts";
import type { Repository } from "../../repo/repository.ts";
import type { OpenState } from "../../state/open-state.ts";
import { openStore } from "../../state/store.ts";
import { changeLiner } from "../site-rows.ts";
import { siteWithPast } from "../stored-sites.ts";

/** Moves the cursors on. A site whose history cannot be read keeps its own, and costs a warning. */
export async function offerChanges(
  channels: HookChannel[],
  { subjects, troubles }: Fleet,
  cursors: HookNotes["cursors"],
  source: { state: OpenState; repository: Repository },
): Promise<Diagnostic[]> {
  const warnings: Diagnostic[] = [];
  await source.state.fetch({ sites: [...troubles.keys()] });
  for (const { name, key, formerKey = key } of subjects.filter(({ name }) => troubles.has(name))) {
    try {
      const cursor = await offerSite(channels, name, cursors[key] ?? cursors[formerKey], source);
      delete cursors[formerKey];
      if (cursor) cursors[key] = cursor;
    } catch (error) {
      if (!(error instanceof SitespecError)) throw error;
      for (const problem of error.diagnostics)
        warnings.push({
          ...problem,
          severity: "warning",
          message: `the changes of ${quote(name)} are not told: ${problem.message}`,
        });
    }
  }
  return warnings;
}

async function offerSite(
  channels: HookChannel[],
  name: string,
  cursor: Cursor | undefined,
  { state, repository }: { state: OpenState; repository: Repository },
): Promise<Cursor | undefined> {
  const site = siteWithPast(openStore(state.folder), repository, name);
  const history = site.askHistory((whole) => whole);
  const since = { step: history.resumeFrom(cursor) };
  if (history.isArchived(since.step + 1)) await state.fetch({ sites: [name], files: "history", since });

  const watched = new Set(channels.flatMap(({ triggers }) => triggers.map(({ field }) => field)));
  const linesOf = changeLiner(repository, site);
  const offered: Offered[] = [];
  let last = history.cursor();
  for (const { number, at, changes, publication, retracted } of site.steps({ since })) {
    last = [number, at];
    for (const change of retracted ? [] : changes) {
      const moves = fieldMoves(change, publication?.fields ?? {}).filter(({ field }) => watched.has(field));
      for (const line of moves.length > 0 ? oncePerColumns(linesOf(change)) : [])
        offered.push({ change: line, moves, step: number });
    }
  }
  const isRetracted = (step: number): boolean => history.isRetracted(step);
  const undoesOffered = cursor !== undefined && isRetracted(since.step);
  const currency = repository.config.status_page?.currency;
  for (const channel of channels) channel.offerChanges({ spec: name, offered, undoesOffered, isRetracted }, currency);
  return last;
}
