import { brotliDecompressSync, constants, unzipSync } from "node:zlib";
import type { Dispatcher } from "undici";
import { LIMITS, PAGE_TOO_LARGE } from "../model/limits.ts";
import { messageOf, quote } from "../model/text.ts";
import { FetchError } from "./failure.ts";

export interface Outgoing {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body?: string | Uint8Array;
  /** Take the start of a longer body, instead of failing at the page limit. */
  truncateAt?: number;
  signal: AbortSignal;
  /** Called as the request goes on the wire. */
  onSent?(): void;
}

export interface Reply {
  url: URL;
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: Buffer;
}

export function headerOf({ headers }: Pick<Reply, "headers">, name: string): string | undefined {
  const value = headers[name];
  return Array.isArray(value) ? value.at(-1) : value;
}

/** One request and its whole reply, within one time limit, so that a body that drips cannot outlast it. */
export function exchange(dispatcher: Dispatcher, request: Outgoing, timeoutMs: number): Promise<Reply> {
  const { url, method, headers, body, signal, truncateAt } = request;
  signal.throwIfAborted();
  return new Promise<Reply>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let head: Pick<Reply, "status" | "headers"> = { status: 0, headers: {} };
    let controller: Dispatcher.DispatchController | undefined;
    let stopped: Error | undefined;

    const cleanUp = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", onAbort);
    };
    const finish = (): void => {
      cleanUp();
      resolve({ url, ...head, body: Buffer.concat(chunks) });
    };
    const stop = (reason: Error): void => {
      if (stopped) return;
      stopped = reason;
      cleanUp();
      reject(reason);
      controller?.abort(reason);
    };
    const onAbort = (): void => stop(signal.reason);
    const timer = setTimeout(() => stop(timedOut(timeoutMs)), timeoutMs);
    signal.addEventListener("abort", onAbort);

    dispatcher.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers, body },
      {
        onRequestStart(started) {
          controller = started;
          if (stopped) started.abort(stopped);
          else request.onSent?.();
        },
        onResponseStart(_controller, status, replyHeaders) {
          head = { status, headers: replyHeaders };
        },
        onResponseData(_controller, chunk) {
          chunks.push(chunk);
          size += chunk.length;
          if (size <= (truncateAt ?? LIMITS.pageBytes)) return;
          if (truncateAt) finish();
          stop(new FetchError("over_limit", PAGE_TOO_LARGE));
        },
        onResponseEnd: finish,
        onResponseError: (_controller, error) => stop(error),
      },
    );
  }).then((reply) => ({ ...reply, body: decompress(reply, truncateAt !== undefined) }));
}

export function timedOut(timeoutMs: number): FetchError {
  return new FetchError("timeout", `no complete answer within ${timeoutMs / 1000} s (\`fetch.timeout_s\`)`, {
    transient: true,
  });
}

/** As in a browser, a label that names no coding is ignored. A stream that ends early is an error, not half a page. */
function decompress({ headers, body }: Reply, mayBeCut: boolean): Buffer {
  const label = headers["content-encoding"];
  if (label === undefined || body.length === 0) return body;
  const limit = { maxOutputLength: LIMITS.pageBytes, chunkSize: 64 * 1024 };
  const decode = (bytes: Buffer, coding: string): Buffer => {
    if (coding === "br") return brotliDecompressSync(bytes, limit);
    if (coding === "zstd" || coding === "compress") throw new Error("it was not asked for");
    if (!/^(x-gzip|gzip|deflate)$/.test(coding)) return bytes;
    return unzipSync(bytes, mayBeCut ? { ...limit, finishFlush: constants.Z_SYNC_FLUSH } : limit);
  };
  try {
    return String(label)
      .toLowerCase()
      .split(/\s*,\s*/, 4)
      .reduceRight(decode, body);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE")
      throw new FetchError("over_limit", `${PAGE_TOO_LARGE} once decompressed`);
    throw new FetchError("connection", `the ${quote(label)} body cannot be read: ${messageOf(error)}`, {
      transient: true,
    });
  }
}
