import { availableParallelism } from "node:os";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { runTasks } from "./pool.ts";
import { withinTimeLimit } from "./time-limit.ts";

test.skipIf(availableParallelism() < 2)(
  "a worker that dies fails the task it held, with the cause, and no other",
  async () => {
    const dies = `import { workerData as w } from "node:worker_threads";
    Atomics.store(w.slots, w.slot, Atomics.add(w.slots, 0, 1) + 1);
    throw new Error("out of luck");`;
    const outcomes = [];
    await runTasks({
      workerUrl: new URL(`data:text/javascript,${encodeURIComponent(dies)}`),
      runner: () => async (task) => {
        while (outcomes.length === 0) await setTimeout(5);
        return task;
      },
      shared: null,
      tasks: [...Array(100).keys()],
      onDone: (_index, outcome) => outcomes.push(outcome),
    });
    expect(outcomes).toHaveLength(100);
    expect(outcomes[0]).toEqual({ crash: "a worker crashed: out of luck" });
    expect(outcomes.filter((outcome) => "result" in outcome).length).toBeGreaterThan(90);
  },
);

test("the time limit interrupts a regular expression that would never finish", () => {
  expect(() => withinTimeLimit(() => /(a+)+$/.test(`${"a".repeat(60)}!`), 20)).toThrow(/limit of 0.02 s/);
});
