import { expect, it } from "vitest";
import { currency } from "./currency.ts";

it.each([
  ["EUR", {}, "EUR"],
  [" usd ", {}, "USD"],
  ["mnt", {}, "MNT"],
  ["49,99 €", {}, "EUR"],
  ["£51.77", {}, "GBP"],
  ["R$ 10", {}, "BRL"],
  ["10,00 $ CA", {}, "CAD"],
  ["US $10", {}, "USD"],
  ["$1,190.00 AUD", {}, "AUD"],
  ["1 299,- Kč", {}, "CZK"],
  ["336 руб.", { locale: "ru" }, "RUB"],
  ["1,299円(税込)", {}, "JPY"],
  ["12.500 د.ك.\u200f", {}, "KWD"],
  ["UZS 12 000", {}, "UZS"],
  ["All prices in EUR", {}, "EUR"],
  ["Top 10 for 5 €", {}, "EUR"],
  ["$10", { locale: "en-CA" }, "CAD"],
  ["$10", { locale: "es-CL" }, "CLP"],
  ["$10", { locale: "es-EC" }, "USD"],
  ["$10", { allowed: ["usd"] }, "USD"],
  ["805 kr", { locale: "sv" }, "SEK"],
  ["kr. 805", { locale: "da-DK" }, "DKK"],
  ["￥500", { locale: "zh-Hans-CN" }, "CNY"],
  ["$10 US", { locale: "en-CA" }, "USD"],
  ["U.S. $10", { locale: "en-CA" }, "USD"],
  ["CDN$ 10", { locale: "en-US" }, "CAD"],
  ["COP$10", { locale: "en-US" }, "COP"],
  ["C $10", { locale: "en-US" }, "ambiguous"],
  ["Vitamin C $10 EA", { locale: "en-US" }, "USD"],
  ["$10", {}, "ambiguous"],
  ["$10", { locale: "en" }, "ambiguous"],
  ["$10", { locale: "de-DE" }, "ambiguous"],
  ["$10", { allowed: ["USD", "EUR"] }, "ambiguous"],
  ["$10", { allowed: ["EUR"] }, "ambiguous"],
  ["per mo $10", {}, "ambiguous"],
  ["¥500", {}, "ambiguous"],
  ["£10 (12 €)", {}, "ambiguous"],
  ["94,000 تومان", {}, "ambiguous"],
  ["49.99", {}, "unreadable"],
  ["20 VAT", {}, "unreadable"],
  ["TRY IT NOW", {}, "unreadable"],
  ["Europe 2", {}, "unreadable"],
  ["XYZ", {}, "unreadable"],
])("reads %j with %j as %s", (text, context, expected) => {
  const reading = currency.read(text, context);
  expect(reading.value ?? reading.status).toBe(expected);
});

it("names both remedies for a shared sign", () => {
  expect(currency.read("$", {}).reason).toMatch(/`locale`.*`enum`/);
});
