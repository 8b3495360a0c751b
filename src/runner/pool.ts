import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { messageOf } from "../model/text.ts";

/** Makes the function that runs one task. The main thread and each worker call it once. */
export type TaskRunner<Shared, Task, Result> = (shared: Shared) => (task: Task) => Promise<Result>;

export interface Pool<Shared, Task, Result> {
  /** A module that calls `serveTasks` with the same runner. */
  workerUrl: URL;
  runner: TaskRunner<Shared, Task, Result>;
  shared: Shared;
  tasks: Task[];
  /** Called once for each task, in no set order, with its result or the cause of its crash. */
  onDone(index: number, outcome: { result: Result } | { crash: string }): void;
}

// A worker takes about as long to start and warm up as this many pages take to read.
const TASKS_PER_WORKER = 100;
const SLOW_MILLISECONDS = 300;
const MAX_WORKERS = 7;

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
      const worker = new Worker(pool.workerUrl, {
        workerData: { shared: pool.shared, tasks, slots, slot },
        execArgv: [],
      });
      let cause = "it exited";
      worker.on("message", ([index, outcome]) => finish(index, outcome));
      worker.on("error", (error) => (cause = messageOf(error)));
      worker.on("exit", () => finish(Atomics.load(slots, slot) - 1, { crash: `a worker crashed: ${cause}` }));
      workers.push(worker);
    }
  };

  const started = performance.now();
  startWorkers(Math.floor(tasks.length / TASKS_PER_WORKER));
  const run = pool.runner(pool.shared);
  for (let index = Atomics.add(slots, 0, 1); index < tasks.length; index = Atomics.add(slots, 0, 1)) {
    finish(index, await attempt(() => run(tasks[index] as Task)));
    const elapsed = performance.now() - started;
    if (elapsed > SLOW_MILLISECONDS && index * 2 < tasks.length) startWorkers(tasks.length - index - 2);
    if (workers.length > 0) await setImmediate();
  }
  if (pending.size > 0) await new Promise<void>((resolve) => (wake = resolve));
  for (const worker of workers) void worker.terminate();
  if (problems.length > 0) throw problems[0];
}

/** The worker's side of `runTasks`. */
export async function serveTasks<Shared, Task, Result>(runner: TaskRunner<Shared, Task, Result>): Promise<void> {
  const { shared, tasks, slots, slot } = workerData as {
    shared: Shared;
    tasks: Task[];
    slots: Int32Array;
    slot: number;
  };
  const run = runner(shared);
  for (let index = Atomics.add(slots, 0, 1); index < tasks.length; index = Atomics.add(slots, 0, 1)) {
    Atomics.store(slots, slot, index + 1);
    parentPort?.postMessage([index, await attempt(() => run(tasks[index] as Task))]);
  }
}

async function attempt<Result>(run: () => Promise<Result>): Promise<{ result: Result } | { crash: string }> {
  try {
    return { result: await run() };
  } catch (error) {
    return { crash: messageOf(error) };
  }
}
