import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { findAmounts, money, THREE_DECIMALS } from "./quantity.ts";
import { valueTypes } from "./types.ts";

const outcome = (reading) => (reading.status === "read" ? reading.value : reading.status);
const amount = (text, context = {}) => outcome(money.read(text, context));

describe("money", () => {
  it.each([
    [
      "1299.00",
      ["$1,299.00", "1.299,00 €", "1 299,-", "1.299,–", "1\u202f299,00\u00a0€", "1\u2009299 Kč", "CHF 1'299.–"],
    ],
    ["1299.00", ["1299", "$1,299", "1.299 €", "Rs.1,299/-", "￥１，２９９", "١٬٢٩٩٫٠٠", "۱۲۹۹", "₹१,२९९", "1,299円"]],
    ["1200.20", ["1'200.20", "1’200.20", "1.200, 20 €", "1.200€20", "1,200.20 USD"]],
    [
      "12.50",
      ["12 € 50", "12€50", "12€50 TTC", "12'50 €", "12, 50 TL", "12 .50", "€.12,50", "12⁵⁰ €", "12,5", "12,50 €¹"],
    ],
    ["129999.00", ["1,29,999", "₹ 1,29,999.00"]],
    ["0.99", [".99", "$.99", "99¢", "0,990"]],
    ["99.00", ["Rs.99", "S/.99", "Fr. 99.-", "Price - $99", "¢99", "Our price: 99", "Q 99", "Цена 99 сум"]],
    ["87.11", ["$87.11$87.11", "87.1187.11", "87,11 €87,11 €", "$87.11 87,11"]],
    [
      "15.00",
      ["-20% $15", "$15 (20 % off)", "%20 15 TL", "15 € / 100 g", "$15 6-pack", "15 € inkl. 19% MwSt.", "15 €/m²"],
    ],
    ["15.00", ["20% 15 €", "15 € 50 g", "15 Kč", "15 KM", "15 руб./м2"]],
    ["-5.00", ["-$5.00", "−5,00 €", "€ -5,00", "CHF-5.00", "-R$ 5,00"]],
    ["49.00", ["Price: 49", "UVP 49", "Cost: 49", "Just 49", "Starting at 49", "Price for members: 49", "السعر 49"]],
    ["49.00", ["49 incl. VAT", "49 each", "£49 per m2", "£49 (Pack of 6)", "49 € 2er Set", "49円/1本", "49 € in 24h"]],
    ["12.50", ["12 zł 50 gr", "12 руб. 50 коп.", "12 euros 50", "12:50 kr", "£12·50", "12.50 pack", "12.50 Sold out"]],
    ["0.90", ["Fr. -.90", "–,90 €", "90 centimes", "90 öre"]],
    ["1299000.00", ["$1'299.000"]],
    ["3.459", ["$3.45⁹", "3,45⁹ €"]],
    ["0.00", ["Free!", "-0.00", "0,00 €"]],
    ["12345678901234567890.12", ["12,345,678,901,234,567,890.12"]],
  ])("reads %s from %j", (value, texts) => {
    expect(texts.map((text) => amount(text))).toEqual(texts.map(() => value));
  });

  it.each([
    ["£6.95 - £9.95", "$10-20", "10€-20€", "34.12 (40.94 inc VAT)", "2 for $5", "2 $50", "$12$50", "12 € 50 €"],
    ["49.99 100", "12 € 24 boxes", "$1.2M", "5k", "$ 5 M", "2万円", "1,5 Mio. €", "1e3", "$12 99", "$9.99, 10.99"],
    ["£1.2m", "$1.2B", "15 k€", "₹1.2 L", "1,2 milyon TL", "25 tis. Kč", "250 nghìn", "2 مليون", "1.20p"],
  ])("names `pattern` for %s and its like", (...texts) => {
    for (const text of texts) {
      expect(money.read(text, {}), text).toEqual({ status: "ambiguous", reason: expect.stringContaining("`pattern`") });
    }
  });

  it.each([
    "",
    "Call us",
    "89,000 km",
    "Rack with 7 hooks",
    "SKU 5796",
    "4-way socket",
    "235x100 cm",
    "Rated 4.5",
    "Only 3 left",
    "Only 3 remaining",
    "Nur noch 2 auf Lager",
    "5 colours",
    "(123)",
    "No. 5",
    "Price valid until 31 Dec",
    "500 points",
    "18V",
    "Ships in 2-3 days",
    "20%",
    "Free shipping",
    "500 g",
    "1.2.3",
    "12.03.2024",
    ",99",
    "NaN",
  ])("finds none in %j", (text) => {
    expect(amount(text)).toBe("unreadable");
  });

  it.each([
    ["3.350", { locale: "de-DE" }, "3350.00"],
    ["3.350", { locale: "en-US", currency: "EUR" }, "3.35"],
    ["3,350", { locale: "de-DE" }, "3.35"],
    ["3.350", { currency: "CLP" }, "3350.00"],
    ["3.350", { currency: "KWD" }, "3.35"],
    ["KD 3.350", {}, "3.35"],
    ["3,350 DT", {}, "3.35"],
    ["KD 3,350", {}, "ambiguous"],
    ["3.350 DT", { locale: "fr-TN" }, "3.35"],
    ["3.350", { locale: "fr-FR" }, "ambiguous"],
    ["3.350", { locale: "not a locale" }, "ambiguous"],
    ["3.350", { locale: "zz" }, "ambiguous"],
    ["1299.000 ₫", {}, "ambiguous"],
    ["49.99", { locale: "de-DE" }, "49.99"],
    ["49,99", { locale: "en-US" }, "49.99"],
    ["12.340", { locale: "de-DE", machine: true }, "12.34"],
    ["1e3", { machine: true }, "1000.00"],
    ["1.299,00", { machine: true }, "1299.00"],
    ["10900", { scale: 0.01 }, "109.00"],
    ["1999", { scale: 0.01, machine: true }, "19.99"],
    ["1.1", { scale: 3 }, "3.30"],
    ["50p", { locale: "en-GB" }, "0.50"],
    ["50p", {}, "ambiguous"],
    ["120p each", { locale: "en-GB" }, "1.20"],
    ["1.20p", { locale: "en-GB" }, "ambiguous"],
    ["1080p", { locale: "en-GB" }, "unreadable"],
    ["60p video", { locale: "en-GB" }, "unreadable"],
    ["85p single", { locale: "en-GB" }, "0.85"],
    ["85p Add to basket", { locale: "en-GB" }, "0.85"],
    ["Now 50p Add to basket", { locale: "en-GB" }, "0.50"],
    ["30p Clubcard Price", { locale: "en-GB" }, "0.30"],
    ["85p Everyday Low Price", { locale: "en-GB" }, "0.85"],
    ["85p Regular price", { locale: "en-GB" }, "0.85"],
    ["15p unit price", { locale: "en-GB" }, "unreadable"],
    ["85p Sold out", { locale: "en-GB" }, "0.85"],
    ["20p price reduction", { locale: "en-GB" }, "unreadable"],
    ["10p below list price", { locale: "en-GB" }, "unreadable"],
    ["10p bag charge", { locale: "en-GB" }, "unreadable"],
    ["2P Tent Sale Price", { locale: "en-GB" }, "unreadable"],
    ["4P Pack", { locale: "en-GB" }, "unreadable"],
    ["30p price drop", { locale: "en-GB" }, "unreadable"],
    ["2P Backpacking Tent", { locale: "en-GB" }, "unreadable"],
    ["120p slow motion", { locale: "en-GB" }, "unreadable"],
    ["10p deposit applies", { locale: "en-GB" }, "unreadable"],
    ["1440p monitor", { locale: "en-US" }, "unreadable"],
    ["1440p", { locale: "en-US" }, "unreadable"],
    ["1200p", { locale: "ru-RU" }, "1200.00"],
    ["60p a bag", { locale: "en-GB" }, "0.60"],
    ["1,859 €/l", {}, "ambiguous"],
    ["1,859 €/l", { locale: "de-DE" }, "1.859"],
  ])("reads %s with %j as %s", (text, context, value) => {
    expect(amount(text, context)).toBe(value);
  });

  it("names `locale` where nothing settles a separator", () => {
    expect(money.read("3.350", {})).toEqual({ status: "ambiguous", reason: expect.stringContaining("`locale`") });
  });

  it("knows the currencies with three decimals that Intl knows", () => {
    const digits = (currency) => new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions();
    expect(Intl.supportedValuesOf("currency").filter((code) => digits(code).maximumFractionDigits === 3)).toEqual(
      THREE_DECIMALS,
    );
  });

  it("lists the amounts of a text", () => {
    expect(findAmounts("Was 59,99 €, now £39.99 (-33%) or 3.350")).toMatchObject([
      { value: "59.99", sign: "€", currencies: ["EUR"] },
      { value: "39.99", sign: "£", currencies: ["GBP"] },
      { value: undefined, currencies: [], place: { start: 34, end: 39 } },
    ]);
    expect(findAmounts("Size 42 $50").map(({ sign }) => sign)).toEqual([undefined, "$"]);
  });
});

describe("number and integer", () => {
  it.each([
    ["number", "4,5 Sterne", {}, 4.5],
    ["number", "20%", {}, 20],
    ["number", "-3 °C", {}, -3],
    ["number", "12 m²", {}, 12],
    ["number", "1.250 kg", { currency: "EUR" }, "ambiguous"],
    ["number", "1.250 kg", { locale: "en-GB" }, 1.25],
    ["number", "4.5 out of 5", {}, "ambiguous"],
    ["number", "1½", {}, "ambiguous"],
    ["integer", "(1,299 reviews)", {}, 1299],
    ["integer", "SKU-123", {}, 123],
    ["integer", "2.5", {}, "unreadable"],
    ["integer", "2.5", { scale: 1000 }, 2500],
    ["integer", "12345678901234567890", { machine: true }, "unreadable"],
  ])("reads the %s in %j with %j as %s", (type, text, context, value) => {
    expect(outcome(valueTypes[type].read(text, context))).toBe(value);
  });
});

const LOCALES =
  `en-US en-GB en-IN en-ZA en-CA de-DE de-AT de-CH fr-FR fr-CA fr-CH it-IT es-ES es-MX es-CL pt-BR pt-PT nl-NL sv-SE
  nb-NO da-DK fi-FI pl-PL cs-CZ hu-HU ro-RO bg-BG ru-RU uk-UA el-GR tr-TR he-IL ar-EG ar-KW ar-MA fa-IR hi-IN bn-BD th-TH
  vi-VN id-ID ja-JP ko-KR zh-CN my-MM ne-NP`.split(/\s+/);
const CURRENCIES = "USD EUR GBP JPY CHF SEK PLN INR BRL CLP KWD TND BHD VND KRW RUB CAD AED".split(" ");

describe("amounts formatted by Intl", () => {
  const styles = [{}, ...CURRENCIES.map((currency) => ({ style: "currency", currency }))];
  const units = fc
    .integer({ min: 1, max: 12 })
    .chain((digits) => fc.integer({ min: -(10 ** digits), max: 10 ** digits }));

  it.each(LOCALES)("read back exactly in %s, and without the locale are right or refused", (locale) => {
    for (const style of styles) {
      const format = new Intl.NumberFormat(locale, style);
      const places = format.resolvedOptions().maximumFractionDigits;
      const property = fc.property(units, (count) => {
        const value = count / 10 ** places;
        const text = format.format(value);
        expect(Number(amount(text, { locale })), text).toBe(value);
        const unaided = money.read(text, {});
        if (unaided.status === "read") expect(Number(unaided.value), text).toBe(value);
      });
      fc.assert(property, { seed: 7, numRuns: 25 });
    }
  });
});

describe("every type", () => {
  const pieces = [..."0019.,' \n-–€$%/:eT²٣٫\ud800", "000", "12", "2026", "kr", "EUR", "May", "not ", "in stock", "年"];
  const texts = fc.oneof(
    fc.array(fc.constantFrom(...pieces), { maxLength: 16 }).map((parts) => parts.join("")),
    fc.string({ unit: "binary" }),
  );
  const contexts = fc.record({ locale: fc.constantFrom(undefined, "de-DE", "ja", "?"), machine: fc.boolean() });

  it.each(["money", "number", "integer", "date", "currency", "availability", "boolean"])(
    "%s never throws, and its normal form reads as itself",
    (name) => {
      const property = fc.property(texts, contexts, (text, context) => {
        const reading = valueTypes[name].read(text, context);
        if (reading.status !== "read") expect(reading.reason).not.toBe("");
        else expect(valueTypes[name].read(String(reading.value), { machine: true })).toEqual(reading);
      });
      fc.assert(property, { seed: 11, numRuns: 2000 });
    },
  );

  it.each(["1", "1,", "1 ", " 111", " ", "$", "1 € ", "1.1.", "not ", "a", "1 a 2026 "])(
    "finishes a long run of %j",
    (unit) => {
      const text = `1${unit.repeat(50_000 / unit.length)}x`;
      for (const type of Object.values(valueTypes)) expect(type.read(text, {}).status).toBeTypeOf("string");
    },
  );

  it("reads common values without Intl, which is slow to start", () => {
    const touched = [];
    vi.stubGlobal("Intl", new Proxy(Intl, { get: (real, name) => touched.push(name) && real[name] }));
    const context = { locale: "de-LU" };
    const values = [
      amount("$1,299.00", context),
      amount("49,99 €", context),
      valueTypes.currency.read("EUR", context).value,
      valueTypes.availability.read("https://schema.org/InStock", context).value,
      valueTypes.date.read("2026-03-04", context).value,
    ];
    vi.unstubAllGlobals();
    expect(values).toEqual(["1299.00", "49.99", "EUR", "in_stock", "2026-03-04"]);
    expect(touched).toEqual([]);
  });
});
