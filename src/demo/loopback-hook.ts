import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { HookPayload } from "../model/notify.ts";

const HOST = "127.0.0.1";

/** Runs a job while the variable holds the URL of a hook on this machine, and returns what that hook was sent. */
export async function withLoopbackHook<Result>(
  variable: string,
  job: () => Promise<Result>,
): Promise<{ result: Result; received: HookPayload[] }> {
  const received: HookPayload[] = [];
  const server = createServer((request, response) =>
    json(request).then(
      (payload) => {
        received.push(payload as HookPayload);
        response.end();
      },
      () => response.writeHead(400).end(),
    ),
  );
  await once(server.listen(0, HOST), "listening");
  // The demo is offline, so the user's proxy must not carry the message.
  const unproxied = [process.env.no_proxy || process.env.NO_PROXY, HOST].filter(Boolean).join(",");
  const before = setVariables({
    [variable]: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    no_proxy: unproxied,
  });
  try {
    return { result: await job(), received };
  } finally {
    setVariables(before);
    server.close().closeAllConnections();
  }
}

type Variables = Record<string, string | undefined>;

/** Returns what they were. */
function setVariables(variables: Variables): Variables {
  const before = Object.fromEntries(Object.keys(variables).map((name) => [name, process.env[name]]));
  for (const [name, value] of Object.entries(variables)) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
  return before;
}
