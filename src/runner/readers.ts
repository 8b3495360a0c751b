// Reads fetched pages on spare cores, once there are enough of them to pay for a worker.
import { availableParallelism } from "node:os";
import { parentPort, type Worker } from "node:worker_threads";
import type { PageInput, PageResult, ReadOptions } from "../model/page.ts";
import type { Spec } from "../spec/spec.ts";
import { MAX_WORKERS, startWorker } from "./pool.ts";
import { readPage } from "./read-page.ts";

interface Job {
  spec: Spec;
  input: PageInput;
  options: ReadOptions;
  resolve(result: PageResult | Promise<PageResult>): void;
}

/** A worker is sent each spec once, and then only its number. */
type Request = Pick<Job, "input" | "options"> & { number: number; spec?: Spec };

/** The time spent reading on this thread after which one more worker is started. */
const MILLISECONDS_PER_WORKER = 300;
/** Enough that a worker does not run dry while this thread reads a page itself. */
const QUEUE_LENGTH = 4;
const IDLE_MILLISECONDS = 5000;

const readers = new Set<Reader>();
/** The pages that no thread has taken yet. */
const waiting: Job[] = [];
let hasNextTurn = false;
let spareCores = Math.min(availableParallelism() - 1, MAX_WORKERS);
let spent = 0;

/** Gives what `readPage` gives. */
export function readPageOnAnyCore(spec: Spec, input: PageInput, options: ReadOptions): Promise<PageResult> {
  // A plugin has a process of its own already.
  if (spec.engine === "plugin") return readPage(spec, input, options);
  return new Promise((resolve) => {
    const job = { spec, input, options, resolve };
    if (readers.size === 0) return readHere(job);
    waiting.push(job);
    shareOut();
  });
}

/**
 * Gives each worker no more pages than are left waiting, so that even two pages are read side by side. This thread
 * reads the rest, one a turn, and supplies the workers in between.
 */
function shareOut(): void {
  while (waiting.length > 0) {
    const [idlest] = [...readers].filter(({ isReady }) => isReady).sort((a, b) => a.jobs.length - b.jobs.length);
    if (!idlest || idlest.jobs.length >= Math.min(QUEUE_LENGTH, waiting.length)) break;
    idlest.send(waiting.shift() as Job);
  }
  if (waiting.length === 0 || hasNextTurn) return;
  hasNextTurn = true;
  setImmediate(() => {
    hasNextTurn = false;
    const job = waiting.shift();
    if (job) readHere(job);
    shareOut();
  });
}

function readHere({ spec, input, options, resolve }: Job): void {
  const began = performance.now();
  resolve(readPage(spec, input, options));
  spent += performance.now() - began;
  if (spent > MILLISECONDS_PER_WORKER && readers.size < spareCores) {
    readers.add(new Reader());
    spent = 0;
  }
}

class Reader {
  isReady = false;
  /** The jobs that the worker has been sent. It answers them in order. */
  readonly jobs: Job[] = [];
  readonly #worker: Worker = startWorker(new URL("./read-worker.js", import.meta.url));
  readonly #numbers = new Map<Spec, number>();
  readonly #idle = setTimeout(() => this.jobs.length === 0 && this.#stop(), IDLE_MILLISECONDS).unref();

  constructor() {
    this.#worker.on("message", (result?: PageResult) => {
      this.isReady = true;
      if (result) this.jobs.shift()?.resolve(result);
      this.#idle.refresh();
      shareOut();
      if (this.jobs.length === 0) this.#worker.unref();
    });
    // Start no more workers. The exit handler reads the failed worker's pages on this thread, where any error is
    // reported.
    this.#worker.on("error", () => (spareCores = 0));
    this.#worker.on("exit", () => {
      readers.delete(this);
      for (const { spec, input, options, resolve } of this.jobs.splice(0)) resolve(readPage(spec, input, options));
    });
    this.#worker.unref();
  }

  send(job: Job): void {
    const { spec, input, options } = job;
    const number = this.#numbers.get(spec) ?? this.#numbers.size;
    const request: Request = { number, input, options, ...(!this.#numbers.has(spec) && { spec }) };
    // First, since answers are matched by their order: a job that was never sent would take the next one's.
    this.#worker.postMessage(request);
    this.#numbers.set(spec, number);
    this.jobs.push(job);
    this.#worker.ref();
  }

  #stop(): void {
    readers.delete(this);
    void this.#worker.terminate();
  }
}

/** The worker's side. Its first message says that it is ready. */
export function servePages(): void {
  const specs: Spec[] = [];
  parentPort?.on("message", async ({ number, spec, input, options }: Request) => {
    if (spec) specs[number] = spec;
    parentPort?.postMessage(await readPage(specs[number] as Spec, input, options));
  });
  parentPort?.postMessage(undefined);
}
