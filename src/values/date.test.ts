import fc from "fast-check";
import { expect, it } from "vitest";
import { date } from "./date.ts";

it.each([
  ["2026-03-04", {}, "2026-03-04"],
  ["2026-03-04T10:30:00.000Z", {}, "2026-03-04T10:30:00Z"],
  ["2026-03-04 10:30+0100", {}, "2026-03-04T10:30:00+01:00"],
  ["2026-03-04T10:30:00+00:00", {}, "2026-03-04T10:30:00Z"],
  ["Updated 2026/3/4", {}, "2026-03-04"],
  ["2026年3月4日", {}, "2026-03-04"],
  ["March 4th, 2026 at 10:30", {}, "2026-03-04"],
  ["Wed, 04 Mar 2026 10:30:00 GMT", {}, "2026-03-04"],
  ["Sept. 4, 2026", {}, "2026-09-04"],
  ["04-MAR-2026", {}, "2026-03-04"],
  ["Lieferung am 4. März 2026", {}, "2026-03-04"],
  ["mar. 1er févr. 2026", { locale: "fr" }, "2026-02-01"],
  ["03/04/2026", { locale: "en-US" }, "2026-03-04"],
  ["03/04/2026", { locale: "en-GB" }, "2026-04-03"],
  ["03.04.26", { locale: "de-DE" }, "2026-04-03"],
  ["25/12/2026", {}, "2026-12-25"],
  ["04/04/2026", {}, "2026-04-04"],
  ["4 May 2026 (2026-05-04)", {}, "2026-05-04"],
  ["1772620200", { machine: true }, "2026-03-04T10:30:00Z"],
  ["20260304", { machine: true }, "2026-03-04"],
  ["03/04/2026", {}, /`locale`/],
  ["03/04/2026", { locale: "ja-JP" }, /`locale`/],
  ["25/12/2026", { locale: "en-US" }, /`locale`/],
  ["3–5 May 2026", {}, /`pattern`/],
  ["May 3 to May 5, 2026", {}, /`pattern`/],
  ["Mon 3 - Wed 5 March 2026", {}, /`pattern`/],
  ["3 a 5 de marzo de 2026", {}, /`pattern`/],
  ["2026年3月4日～6日", {}, /`pattern`/],
  ["2026-05-03 to 2026-05-05", {}, /`pattern`/],
])("reads %j with %j as %s", (text, context, expected) => {
  expect(date.read(text, context)).toEqual(
    typeof expected === "string"
      ? { status: "read", value: expected }
      : { status: "ambiguous", reason: expect.stringMatching(expected) },
  );
});

it.each(["", "tomorrow", "March 2026", "4 March", "2026-02-30", "31/31/2026", "۱۴۰۴/۱۲/۱۳", "4/3/2569", "1772620200"])(
  "finds no date in %j",
  (text) => {
    expect(date.read(text, {}).status).toBe("unreadable");
  },
);

const LOCALES =
  `en-US en-GB en-CA de-DE de-AT fr-FR it-IT es-ES pt-BR ca-ES nl-NL sv-SE da-DK fi-FI pl-PL cs-CZ hr-HR hu-HU ro-RO
  ru-RU uk-UA el-GR tr-TR he-IL ar-EG hi-IN vi-VN id-ID ja-JP ko-KR zh-CN`.split(/\s+/);

it.each(LOCALES)("reads back dates formatted in %s, and without the locale is right or refuses", (locale) => {
  const days = fc.date({ min: new Date("1990-01-01"), max: new Date("2060-01-01"), noInvalidDate: true });
  for (const dateStyle of ["short", "medium", "long", "full"]) {
    const format = new Intl.DateTimeFormat(locale, { dateStyle, timeZone: "UTC" });
    const property = fc.property(days, (day) => {
      const [text, value] = [format.format(day), day.toISOString().slice(0, 10)];
      expect(date.read(text, { locale }), text).toEqual({ status: "read", value });
      expect(date.read(text, {}).value ?? value, text).toBe(value);
    });
    fc.assert(property, { seed: 3, numRuns: 40 });
  }
});
