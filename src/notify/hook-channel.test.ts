import { expect, test } from "vitest";
import { site } from "../../test/support/subject.ts";
import { HookChannel } from "./hook-channel.ts";
import { afterSending, withNews } from "./outbox.ts";

const move = (before, after) => ({ field: "price", before, after, share: after / before - 1, currency: "EUR" });

test("a hook hears that trouble begins, gains a cause and ends, and nothing in between", () => {
  const channel = new HookChannel("HOOK", ["drift"], undefined, "id");
  for (const causes of [["denied"], ["denied"], ["denied", "stale"], [], []])
    channel.offerTrouble([site("a", causes, ["1"], { ending: "recovered" })], () => []);
  expect(channel.outbox.map(({ alerts }) => alerts.map(({ event }) => event))).toEqual([["began", "changed", "ended"]]);
});

test("a change that is retracted before it was sent is dropped, and needs no correction", () => {
  const channel = new HookChannel("HOOK", [{ field: "price" }], undefined, "id");
  const offered = (kind, step, moved) => [{ change: { spec: "a", id: "x", kind }, moves: [moved], step }];
  channel.offerChanges({
    spec: "a",
    offered: offered("changed", 1, move(10, 9)),
    undoesOffered: false,
    isRetracted: () => false,
  });
  expect(channel.outbox).toHaveLength(1);
  channel.offerChanges({
    spec: "a",
    offered: offered("restored", 2, move(9, 10)),
    undoesOffered: true,
    isRetracted: (step) => step === 1,
  });
  expect(channel.outbox).toEqual([]);
});

test.each([
  ["delivered", ["second"]],
  ["refused", ["first"]],
  ["unanswered", ["first", "second"]],
])("after a message was %s, later news waits under %j", (receipt, ids) => {
  const news = { changes: [], alerts: [{ spec: "a" }] };
  expect(withNews(afterSending(withNews([], "first", news), receipt), "second", news).map(({ id }) => id)).toEqual(ids);
});
