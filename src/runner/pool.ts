import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { LIMITS, OverLimitError } from "../model/limits.ts";
import { messageOf } from "../model/text.ts";
import { withinTimeLimit } from "./time-limit.ts";

/** Makes the function that runs one task. The main thread and each worker call it once. */
export type TaskRunner<Shared, Task, Result> = (shared: Shared) => (task: Task) => Result | Promise<Result>;

type Outcome<Result> = { result: Result } | { crash: string };

export interface Pool<Shared, Task, Result> {
  /** A module that calls `serveTasks` with the same runner. */
  workerUrl: URL;
  runner: TaskRunner<Shared, Task, Result>;
  shared: Shared;
  tasks: Task[];
  /** Called once for each task, in no set order, with its result or the cause of its crash. */
  onDone(index: number, outcome: Outcome<Result>): void;
}

// A worker takes about as long to start and warm up as this many pages take to read.
const TASKS_PER_WORKER = 100;
const SLOW_MILLISECONDS = 300;
export const MAX_WORKERS = 7;
const BATCH_MILLISECONDS = 50;

/** Runs tasks on this thread and, where they pay, on workers too. All take from one shared counter. */
export async function runTasks<Shared, Task, Result>(pool: Pool<Shared, Task, Result>): Promise<void> {
  const { tasks } = pool;
  const spareCores = Math.min(availableParallelism() - 1, MAX_WORKERS);
  // Slot 0 is the next task; slot n is the task that worker n holds, plus one.
  const slots = new Int32Array(new SharedArrayBuffer(4 * (spareCores + 1)));
  const pending = new Set(tasks.keys());
  const workers: Worker[] = [];
  const problems: unknown[] = [];
  let wake = (): void => {};

  const finish: typeof pool.onDone = (index, outcome) => {
    try {
      if (pending.delete(index)) pool.onDone(index, outcome);
    } catch (error) {
      problems.push(error);
    }
    if (pending.size === 0) wake();
  };
  const startWorkers = (count: number): void => {
    while (workers.length < Math.min(count, spareCores)) {
      const slot = workers.length + 1;
      const worker = startWorker(pool.workerUrl, { shared: pool.shared, tasks, slots, slot });
      let cause = "it exited";
      worker.on("message", ([index, outcome]) => finish(index, outcome));
      worker.on("error", (error) => (cause = messageOf(error)));
      worker.on("exit", () => finish(Atomics.load(slots, slot) - 1, { crash: `a worker crashed: ${cause}` }));
      workers.push(worker);
    }
  };

  const started = performance.now();
  startWorkers(Math.floor(tasks.length / TASKS_PER_WORKER));
  const done: [number, Outcome<Result>][] = [];
  const runBatch = batchRunner(pool.runner(pool.shared), tasks, slots, (entry) => done.push(entry));
  while (await runBatch()) {
    for (const [index, outcome] of done.splice(0)) finish(index, outcome);
    const left = tasks.length - Atomics.load(slots, 0);
    if (performance.now() - started > SLOW_MILLISECONDS && left * 2 > tasks.length) startWorkers(left - 1);
    if (workers.length > 0) await setImmediate();
  }
  if (pending.size > 0) await new Promise<void>((resolve) => (wake = resolve));
  for (const worker of workers) void worker.terminate();
  if (problems.length > 0) throw problems[0];
}

export function startWorker(url: URL, workerData?: unknown): Worker {
  // Node 24's young generation is four times this, for each worker, and is no faster here.
  return new Worker(url, { workerData, execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 48 } });
}

/** The worker's side of `runTasks`. */
export async function serveTasks<Shared, Task, Result>(runner: TaskRunner<Shared, Task, Result>): Promise<void> {
  const { shared, tasks, slots, slot } = workerData as {
    shared: Shared;
    tasks: Task[];
    slots: Int32Array;
    slot: number;
  };
  const runBatch = batchRunner(runner(shared), tasks, slots, (entry) => parentPort?.postMessage(entry), slot);
  while (await runBatch());
}

/**
 * Makes a function that runs one batch of tasks, and says whether there were any. A time limit starts a thread, which
 * costs as much as reading a small page, so a batch shares one limit. A task that hits it is run again under a limit of
 * its own, and so is every later task.
 */
function batchRunner<Task, Result>(
  run: (task: Task) => Result | Promise<Result>,
  tasks: Task[],
  slots: Int32Array,
  deliver: (entry: [index: number, outcome: Outcome<Result>]) => void,
  slot?: number,
): () => Promise<boolean> {
  let sharesLimit = true;
  let index = 0;
  let waiting: Promise<void> | undefined;

  const runHeld = (held: number): void => {
    const succeed = (result: Result): void => deliver([held, { result }]);
    const fail = (error: unknown): void => deliver([held, { crash: messageOf(error) }]);
    try {
      const result = run(tasks[held] as Task);
      if (result instanceof Promise) waiting = result.then(succeed, fail);
      else succeed(result);
    } catch (error) {
      fail(error);
    }
  };
  const take = (): boolean => {
    const next = Atomics.add(slots, 0, 1);
    if (next >= tasks.length) return false;
    index = next;
    if (slot !== undefined) Atomics.store(slots, slot, index + 1);
    return true;
  };
  const runForAWhile = (): void => {
    const end = performance.now() + BATCH_MILLISECONDS;
    do runHeld(index);
    while (!waiting && performance.now() < end && take());
  };

  return async () => {
    if (!take()) return false;
    try {
      if (sharesLimit) withinTimeLimit(runForAWhile, LIMITS.pageMilliseconds + BATCH_MILLISECONDS);
    } catch (error) {
      if (!(error instanceof OverLimitError)) throw error;
      sharesLimit = false;
    }
    if (!sharesLimit) runHeld(index);
    await waiting;
    waiting = undefined;
    return true;
  };
}
