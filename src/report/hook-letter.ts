import type { Letter } from "../notify/delivery.ts";
import type { HookChannel } from "../notify/hook-channel.ts";
import { newsIn } from "../notify/outbox.ts";
import { renderHookText } from "./hook-text.ts";

/** The hook's oldest waiting message, if it has one: a hook gets at most one POST a run. */
export function lettersFor(
  channel: HookChannel,
  stateBranch: string | undefined,
): (Letter & { channel: HookChannel })[] {
  return channel.outbox.slice(0, 1).map((message) => {
    const news = newsIn(message);
    return {
      channel,
      hook: channel.name,
      payload: { id: message.id, text: renderHookText(news, stateBranch), ...news },
    };
  });
}
