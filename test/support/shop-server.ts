import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * What a path answers: a page; `{ status, headers, body }`; `"reset"` or `"hang"`; a list, played in turn with its last
 * entry repeated; or a function that returns one of these, or returns nothing and writes the response itself.
 */
export type Answer =
  | string
  | Uint8Array
  | { status?: number; headers?: Record<string, string | string[]>; body?: string | Uint8Array }
  | Answer[]
  | ((request: IncomingMessage, response: ServerResponse) => Answer | undefined | Promise<Answer | undefined>);

/** A sitespec.yml with which failures take milliseconds. */
export const QUICK_CONFIG = "fetch: { timeout_s: 5, backoff_s: 0.01 }\n";

/** A shop on loopback, closed when the test ends. A route is a path with or without its query, or `*`; the rest is 404. */
export async function startShop(routes: Record<string, Answer> = {}, tls?: { key: string; cert: string }) {
  const requests: { path: string; method: string; headers: IncomingMessage["headers"]; body: string; at: number }[] =
    [];
  const turns = new Map<Answer[], number>();

  async function play(answer: Answer | undefined, request: IncomingMessage, response: ServerResponse) {
    if (answer === undefined || answer === "hang") return;
    if (answer === "reset") return void request.socket.resetAndDestroy();
    if (typeof answer === "function") return play(await answer(request, response), request, response);
    if (Array.isArray(answer)) {
      const turn = turns.get(answer) ?? 0;
      turns.set(answer, turn + 1);
      return play(answer[Math.min(turn, answer.length - 1)], request, response);
    }
    const reply = typeof answer === "string" || answer instanceof Uint8Array ? { body: answer } : answer;
    response.writeHead(reply.status ?? 200, { "content-type": "text/html; charset=utf-8", ...reply.headers });
    response.end(reply.body);
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const { url: path = "", method = "", headers } = request;
    const at = performance.now();
    requests.push({ path, method, headers, at, body: method === "GET" ? "" : await text(request) });
    const fallback = path === "/robots.txt" ? undefined : routes["*"];
    await play(routes[path] ?? routes[path.split("?")[0]] ?? fallback ?? { status: 404 }, request, response);
  }

  const server = (tls ? createTlsServer(tls, serve) : createServer(serve)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(close);
  const { port } = server.address() as { port: number };
  const origin = `${tls ? "https" : "http"}://127.0.0.1:${port}`;
  return {
    origin,
    port,
    /** May be changed while the shop runs. */
    routes,
    requests,
    url: (path: string) => origin + path,
    /** The paths asked for so far, without robots.txt. */
    paths: () => requests.map(({ path }) => path).filter((path) => path !== "/robots.txt"),
    close,
  };
}
