import { randomUUID } from "node:crypto";
import { post, unsetWarnings } from "../fetch/post-letters.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { isBug, SitespecError, toDiagnostics } from "../model/diagnostic.ts";
import type { HookNotes, NotifyReport } from "../model/notify.ts";
import { deliveryOf, deliveryWarnings, NOTES_LOST } from "../notify/delivery.ts";
import { offerTrouble } from "../notify/fleet.ts";
import { channelsOf, type HookChannel } from "../notify/hook-channel.ts";
import { afterSending, beforeSending } from "../notify/outbox.ts";
import { hookProblems } from "../repo/hook-problems.ts";
import { selectSpecs } from "../repo/open.ts";
import type { Repository } from "../repo/repository.ts";
import { requireReadable } from "../repo/watch-list.ts";
import { lettersFor } from "../report/hook-letter.ts";
import { TEST_TEXT } from "../report/hook-text.ts";
import { type OpenState, untilNotOvertaken } from "../state/open-state.ts";
import { unlessCorrupt } from "../state/sealed.ts";
import { HOOK_NOTES, openStore } from "../state/store.ts";
import { monitoredNames, readFleet } from "./notify/fleet.ts";
import { offerChanges } from "./notify/gather.ts";
import { type StateOptions, withState } from "./with-state.ts";

export interface NotifyOptions extends StateOptions {
  /** Say what would be sent, but send and store nothing. */
  dryRun?: boolean;
  /** Send each hook a test message in place of the news. */
  test?: boolean;
  /** The clock. Default: the real one. */
  now?(): Date;
}

interface Scope extends Pick<NotifyOptions, "dryRun" | "now"> {
  /** The sites to tell of. Default: all. */
  names?: string[];
}

/** Tells the hooks in sitespec.yml what they have not heard yet. `monitor` does so itself, unless it runs a shard. */
export async function notify(options: NotifyOptions = {}): Promise<NotifyReport> {
  const { repository } = selectSpecs(options.cwd);
  if (!repository.config.notify?.length) {
    const help = "add `notify: [{ url: { env: SITESPEC_HOOK }, on: [drift] }]`";
    throw new SitespecError({ code: "no-hooks", message: "sitespec.yml names no hook", help });
  }
  if (options.test) return testHooks(repository, options.dryRun ?? false);
  return withState(options, options.dryRun ? "preview" : "write", (state) => tellHooks(repository, state, options), {
    sites: [],
  });
}

/** For the end of a run, which nothing about a hook may fail. */
export async function tellHooksIfAble(
  repository: Repository,
  state: OpenState,
  scope: Scope = {},
): Promise<NotifyReport> {
  const nothing = { dryRun: scope.dryRun ?? false, deliveries: [], diagnostics: [] };
  if (!repository.config.notify?.length) return nothing;
  return tellHooks(repository, state, scope).catch((error) => {
    if (isBug(error)) throw error;
    const message = `the hooks' news waits for the next run: ${toDiagnostics(error)[0]?.message}`;
    return { ...nothing, diagnostics: [{ code: "hooks-postponed", severity: "warning", message }] };
  });
}

async function tellHooks(repository: Repository, state: OpenState, scope: Scope): Promise<NotifyReport> {
  // Limits may come from the watch list's columns. Without those, a change that crosses one would be missed for good.
  requireReadable(repository.watchList);
  const release = scope.dryRun ? undefined : openStore(state.folder).lockNotes(HOOK_NOTES);
  return untilNotOvertaken(state, () => tellUnlessOvertaken(repository, state, scope)).finally(release);
}

/** Undefined where another run saved its notes first. Nothing has been sent then. */
async function tellUnlessOvertaken(
  repository: Repository,
  state: OpenState,
  scope: Scope,
): Promise<NotifyReport | undefined> {
  const { dryRun = false } = scope;
  const store = openStore(state.folder);
  const notes = unlessCorrupt(() => (store.readNotes(HOOK_NOTES) ?? { cursors: {}, hooks: {} }) as HookNotes);
  let news = await gatherNews(repository, state, notes, scope);
  if (!dryRun && news.letters.length > 0) {
    // Nobody is told of data that could still be lost. Only a save shows whether each site's will be kept.
    await state.save("Save the monitor's state");
    if (state.unsavedSites().length > 0) news = await gatherNews(repository, state, notes, scope);
  }
  const { channels, cursors, letters, diagnostics } = news;
  if (dryRun) return { dryRun, deliveries: letters.map(deliveryOf), diagnostics };

  const keep = (outboxOf: (channel: HookChannel) => HookChannel["outbox"]): void => {
    const hooks = channels.map((channel) => [channel.name, { told: channel.told, outbox: outboxOf(channel) }]);
    store.writeNotes({ cursors, hooks: Object.fromEntries(hooks) } satisfies HookNotes, HOOK_NOTES);
  };
  let isOvertaken = false;
  try {
    if (letters.length === 0) return { dryRun, deliveries: [], diagnostics };
    // A message is stored before it is posted, so that after a crash it is sent again under the same id.
    keep(({ outbox }) => beforeSending(outbox));
    await state.save("Note what the hooks are to be told");
    isOvertaken = state.isOvertaken();
    if (isOvertaken) return undefined;
    const posted = await post(letters, repository.config);
    for (const { channel, receipt } of posted) channel.outbox = afterSending(channel.outbox, receipt);
    diagnostics.push(...deliveryWarnings(posted, "nothing is lost: the next run sends it, under the same id"));
    return { dryRun, deliveries: posted.map(deliveryOf), diagnostics };
  } finally {
    if (!isOvertaken) keep(({ outbox }) => outbox);
  }
}

interface News {
  channels: HookChannel[];
  /** How far each site's history has been read. */
  cursors: HookNotes["cursors"];
  letters: ReturnType<typeof lettersFor>;
  diagnostics: Diagnostic[];
}

/** Changes nothing. `notes` is undefined where its file is damaged. */
async function gatherNews(
  repository: Repository,
  state: OpenState,
  notes: HookNotes | undefined,
  scope: Scope,
): Promise<News> {
  const { dryRun, now = () => new Date() } = scope;
  const store = openStore(state.folder);
  const channels = channelsOf(repository.config.notify ?? [], notes?.hooks ?? {}, randomUUID);
  const watchers = channels.filter(({ triggers }) => triggers.length > 0);
  const cursors = watchers.length > 0 ? { ...notes?.cursors } : {};
  await state.fetch({ sites: scope.names, files: "summary" });
  const at = now().toISOString();
  const unsaved = state.unsavedSites();
  const names = (scope.names ?? monitoredNames(repository, store)).filter((name) => !unsaved.includes(name));
  const fleet = readFleet(repository, store, names, at);
  offerTrouble(channels, fleet, at);
  const diagnostics = [
    ...(notes ? [] : [NOTES_LOST]),
    ...hookProblems(repository),
    ...(dryRun ? [] : unsetWarnings(channels.map(({ name }) => name))),
    ...(watchers.length > 0 ? await offerChanges(watchers, fleet, cursors, { state, repository }) : []),
  ];
  const letters = channels.flatMap((channel) => lettersFor(channel, state.branch));
  return { channels, cursors, letters, diagnostics };
}

async function testHooks(repository: Repository, dryRun: boolean): Promise<NotifyReport> {
  const hooks = [...new Set(repository.config.notify?.map(({ url }) => url.env))];
  const letters = hooks.map((hook) => ({
    hook,
    payload: { id: randomUUID(), text: TEST_TEXT, changes: [], alerts: [] },
  }));
  const posted = dryRun ? [] : await post(letters, repository.config);
  return {
    dryRun,
    deliveries: (dryRun ? letters : posted).map(deliveryOf),
    diagnostics: [
      ...hookProblems(repository),
      ...unsetWarnings(hooks),
      ...deliveryWarnings(posted, "check the hook's URL"),
    ],
  };
}
