import { expect, it } from "vitest";
import { text } from "./text.ts";
import { url } from "./url.ts";

it.each([
  ["  Cord\u00adless\n\u00a0drill\u200b ", "Cordless drill"],
  ["ＡＢＣ ﬁle", "ABC file"],
  ["Acme™ 2 m² 1½ H₂O", "Acme™ 2 m² 1½ H₂O"],
  [" \n", undefined],
])("normalises the text %j", (raw, value) => {
  expect(text.read(raw, {}).value).toBe(value);
});

it.each([
  ["../p/1?b=2&utm_source=x&a=%20#top", {}, "https://shop.example/p/1?a=%20&b=2"],
  ["/p/1?ref_a=1#red", { keepFragment: true, dropParams: ["ref_*"] }, "https://shop.example/p/1#red"],
  ["#", {}, "unreadable"],
  ["javascript:void(0)", {}, "unreadable"],
  ["//other.example/", { isAllowed: ({ host }) => host === "shop.example" }, "not_allowed"],
])("normalises the URL %j", (raw, options, expected) => {
  const reading = url.read(raw, { url: { base: "https://shop.example/c/tools", ...options } });
  expect(reading.value ?? reading.status).toBe(expected);
});
