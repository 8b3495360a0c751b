import type { Diagnostic } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import type { Letter, Posted } from "../notify/delivery.ts";
import type { Config } from "../spec/config-format.ts";
import { Network } from "./network.ts";
import { hookUrl, postJson } from "./webhook.ts";

/** One POST each, side by side. */
export async function post<Item extends Letter>(
  letters: Item[],
  { fetch, contact }: Config,
): Promise<(Item & Posted)[]> {
  const network = new Network({ settings: fetch, contact });
  const posts = letters.map(async (letter): Promise<Item & Posted> => {
    const url = hookUrl(letter.hook);
    return {
      ...letter,
      ...(url ? await postJson(network, url, JSON.stringify(letter.payload)) : { receipt: "refused" }),
    };
  });
  return Promise.all(posts).finally(() => network.close());
}

/** Also on a quiet run, so that it is put right before there is news. */
export function unsetWarnings(hooks: string[]): Diagnostic[] {
  return hooks
    .filter((hook) => !hookUrl(hook))
    .map((hook) => ({
      code: "hook-not-set",
      severity: "warning",
      message: `the variable ${quote(hook)} ${process.env[hook]?.trim() ? "does not hold a URL from `https://` on" : "is not set"}, so its news waits`,
      help: "set it to the hook's URL; in a workflow, pass it in `env`",
    }));
}
