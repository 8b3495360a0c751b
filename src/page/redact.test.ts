import { describe, expect, it } from "vitest";
import { redactPage } from "./redact.ts";

// Tokens are assembled here, so that this file trips no scanner itself.
const noise = (length) => "q7Zr4Xk2".repeat(20).slice(0, length);
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const google = ["AI", "za", noise(35)].join("");
const jwt = [encoded({ alg: "HS256" }), encoded({ sub: "shopper" }), noise(43)].join(".");

function redact(text, secrets = []) {
  const { bytes, count } = redactPage(Buffer.from(text), secrets);
  return [Buffer.from(bytes).toString(), count];
}

describe("redactPage", () => {
  it.each([
    ["Google", google],
    ["JWT", jwt],
    ["AWS", ["AK", "IA", "Q7ZR4XK2".repeat(2)].join("")],
    ["GitHub", ["gh", "p_", noise(36)].join("")],
    ["Stripe", ["sk", "live", noise(24)].join("_")],
    ["Shopify", ["shp", "at_", "a1".repeat(16)].join("")],
    ["Slack", ["xo", "xb-", noise(30)].join("")],
    ["Mapbox", ["pk", encoded({ u: "shop", a: noise(20) }), noise(22)].join(".")],
    ["PEM", ["BEGIN", "END"].map((edge) => `-----${edge} PRIVATE KEY-----`).join(`\n${noise(64)}\n`)],
  ])("replaces a %s key wherever it stands", (_name, key) => {
    expect(redact(`<p>${key}</p> ?k%3D${key}&x "\\u0022${key}"`)).toEqual([
      '<p>REDACTED</p> ?k%3DREDACTED&x "\\u0022REDACTED"',
      3,
    ]);
  });

  it.each([
    '<meta name="csrf-token" content="@">',
    "<input value='@' type=hidden name='authenticity_token'>",
    '<input name="_token" value="@">',
    '<input name="__RequestVerificationToken" value="@">',
    '{"csrfToken":"@","price":"19.99"}',
    '"{\\"accessToken\\":\\"@\\"}"',
    "{&quot;apiKey&quot;:&quot;@&quot;}",
    "var session_id = '@';",
    '<a href="/cart;jsessionid=@?sku=1">',
    '{ Authorization: "Bearer @" }',
  ])("replaces the token in %s, once", (page) => {
    const clean = page.replace("@", "REDACTED");
    expect(redact(page.replace("@", noise(32)))).toEqual([clean, 1]);
    expect(redact(clean)).toEqual([clean, 0]);
  });

  it("leaves product data and code alone", () => {
    const hash = "9f86d081884c7d65".repeat(2);
    const page = `{"sku":"SK-12345678901234567890","gtin13":"4006381333931","price":"1299.00","productToken":"${noise(24)}"}
      <img src="/i/${hash}.jpg?token=${hash}"><img src="/i/key-${hash}.jpg"><img src="data:image/png;base64,xx${google}">
      <input name="sku" value="${noise(20)}"> csrfToken: window.settings.csrf, "token":"https://shop.example/oauth2/token"`;
    expect(redact(page)).toEqual([page, 0]);
  });

  it("replaces given secrets in the spellings that pages echo", () => {
    const secret = 'pä/ss "w&rd"+1';
    const echoes = [
      secret,
      encodeURIComponent(secret),
      'pä\\/ss \\"w&rd\\"+1',
      "pä/ss &quot;w&amp;rd&quot;+1",
      Buffer.from(secret).toString("base64"),
    ];
    expect(redact(echoes.join(" | "), [secret, ""])).toEqual([echoes.map(() => "REDACTED").join(" | "), 5]);
    expect(redact(Buffer.from(`user:${secret}`).toString("base64"), [secret])[1]).toBe(1);
  });

  it.each([
    [
      "bytes that are no UTF-8",
      (text) => Buffer.concat([Buffer.from([0xff, 0x80, 13, 10, 0x83, 0x41]), Buffer.from(text)]),
    ],
    ["UTF-16LE", (text) => Buffer.from(`\ufeff€ ${text}`, "utf16le")],
    ["UTF-16BE", (text) => Buffer.from(`\ufeff€ ${text}`, "utf16le").swap16()],
  ])("keeps %s as they are", (_name, encode) => {
    const page = encode(`${google} 5`);
    expect(redactPage(page)).toEqual({ bytes: encode("REDACTED 5"), count: 1 });
    expect(page).toEqual(encode(`${google} 5`));
  });

  it("copes with a key-like run as large as a page may be", () => {
    expect(redact(["gh", "p_", "a".repeat(1e7)].join(""))[1]).toBe(1);
  });

  it.each(["eyJ", "-eyJ", "<meta ", "csrf=", "a", "%20eyJ", "-----BEGIN "])("finishes a megabyte of %j", (unit) => {
    expect(redact(unit.repeat(1e6 / unit.length))[1]).toBe(0);
  });
});
