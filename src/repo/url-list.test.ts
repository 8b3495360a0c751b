import { expect, test } from "vitest";
import { workspace } from "../../test/support/workspace.ts";
import { DiskTree } from "./tree.ts";
import { readSheet, readUrlList } from "./url-list.ts";

const A = "https://shop.example/p/a,1,blue";
const B = "https://shop.example/p/b";
const read = (content) =>
  readUrlList(new DiskTree(workspace({ "urls.csv": content }).root), "urls.csv").map(({ url, columns }) => ({
    url,
    columns,
  }));

test.each([
  ["commas", `sku,url\n007,"${A}"\nBüro,${B}\n`],
  ["semicolons, a BOM and CRLF", `\ufeffsku;URL\r\n007;${A}\r\nBüro;${B}\r\n`],
  ["tabs in UTF-16", Buffer.from(`\ufeffsku\turl\r\n007\t${A}\r\nBüro\t${B}`, "utf16le")],
  ["Windows-1252 and CR", Buffer.from(`sku;url\r007;${A}\rBüro;${B}`, "latin1")],
  ["a sep line and a title", `sep=;\nPrices, from https://erp.example;\n\nsku;Url\n007;${A}\nBüro;${B}`],
  ["a header that only speaks of URLs", `sku,Product URL\n007,"${A}"\nBüro,${B}`],
  ["a header that does not, first", `Konkurrenz;sku\n${A};007\n${B};Büro`],
  ["such a header under titles", `Preise, Mai;;\nStand;2027;\n\nsku;Produktseite;\n007;${A};\nBüro;${B};`],
  ["spaces and empty cells", ` sku , url ,,\n,,,\n 007 , "${A}" ,,\n\nBüro,${B}\u00a0,,\n,,,\n`],
  ["comments and a repeated header", `url;sku\n${A};007\n#${B};1\n# gone; for now\nurl;sku\n${B};Büro`],
])("a table with %s", (_name, content) => {
  expect(read(content)).toEqual([
    { url: A, columns: { sku: "007" } },
    { url: B, columns: { sku: "Büro" } },
  ]);
});

test.each([
  ["nothing else", `${A}\n${B}`],
  ["a header", `URL\n${A}\n${B}\n`],
  ["a title and comments", `Drills to watch\n\n# first\n ${A} # blue\n#${B}/old\n${B}\n`],
  ["a title that has commas too", `Drills, saws, sanders\n${A}\n${B}\n`],
  ["a spreadsheet's quotes and empty cells", `Link,,\r\n"${A}",,\r\n,,\r\n${B},,\r\n`],
])("a plain list with %s", (_name, content) => {
  expect(read(content)).toEqual([A, B].map((url) => ({ url, columns: {} })));
});

test("the team's own column is known by the same words as its own price", () => {
  const ours = "https://us.example/1";
  expect(read(`Unsere URL,Link\n${ours},${B}`)).toEqual([{ url: B, columns: { "Unsere URL": ours } }]);
});

test("pictures, the team's own pages and notes are not what is watched", () => {
  const [picture, ours] = ["https://cdn.example/1.jpg", "https://us.example/1"];
  expect(read(`Image,Our URL,Link,Notes\n${picture},${ours},${B},${B}/manual`)).toEqual([
    { url: B, columns: { Image: picture, "Our URL": ours, Notes: `${B}/manual` } },
  ]);
});

test("a column for each shop gives a row for each URL", () => {
  const other = "https://other.example/b";
  expect(read(`sku,Shop,Other\n1,${B},${other}\n2,,${other}2`)).toEqual([
    { url: B, columns: { sku: "1" } },
    { url: other, columns: { sku: "1" } },
    { url: `${other}2`, columns: { sku: "2" } },
  ]);
});

test.each([
  ["named like pictures", "Shop,Wex Photo", "https://www.wexphotovideo.example/1", ""],
  ["named like notes", "Shop,notebooks-direkt URL", "https://notebooksdirekt.example/1", ""],
  ["named like the team's own", "Shop,My Toys", "https://mytoys.example/1", ""],
  ["beside a competitor's", "Competitor,Amazon", "https://amazon.example/1", ""],
  ["mostly of remarks", "Shop,Other", "https://other.example/1", `${B},not stocked\n`.repeat(5)],
  ["empty for long", "Shop,Other", "https://other.example/1", `${B},\n`.repeat(1200)],
])("a shop's column that is %s is watched", (_case, header, url, above) => {
  const tree = new DiskTree(workspace({ "w.csv": `${header}\n${above}${B},${url}` }).root);
  expect(readSheet(tree, "w.csv", "").rows.slice(-2)).toMatchObject([{ url: B }, { url }]);
});

test("URLs in the first column, under any name, are told from a last column that is often empty", () => {
  expect(read(`Konkurrenz;sku;Notiz\n${A};007;\n${B};8;neu`)).toEqual([
    { url: A, columns: { sku: "007", Notiz: "" } },
    { url: B, columns: { sku: "8", Notiz: "neu" } },
  ]);
});

test("a table without a header has numbered columns", () => {
  expect(read(`007;${B}\n008;${B}2`)[0]).toEqual({ url: B, columns: { column_1: "007" } });
});

test("an article number may start with #", () => {
  expect(read(`sku,url\n#12,${B}`)).toEqual([{ url: B, columns: { sku: "#12" } }]);
});

test.each([
  [`shop.example/p/a\n${B}`, 1, "not an http(s) URL"],
  [`${B}\n\nsee the wiki`, 3, "not an http(s) URL"],
  [`${B}\t007`, 1, "more than one URL"],
  [`${B},${B}`, 1, "more than one URL"],
  [`Title\nnote,url\n"two\nlines",${B}\n\nlost,\n`, 6, "no URL"],
  [`sku,url\n1,${A}`, 2, "4 cells"],
  [`name,url\n"drill,${B}\nsaw,${B}`, 2, "not closed"],
  [`name,url\n"drill,${B}\nsaw 12",${B}`, 2, "not closed"],
  [`sku;Old link;New link\n1;${B};${B}2`, 1, "several columns hold URLs: `Old link`, `New link`"],
  [`sku,Product URL\n1,\n2,${B}`, 2, "no URL"],
  [`url,URL\n${B},${B}`, 1, "two columns"],
  ["sku,url\n", 1, "lists no URL"],
  [Buffer.from("504b030414000600", "hex"), 1, ".xlsx"],
  [Buffer.from(B, "utf16le"), 1, "UTF-16"],
])("%j is refused at line %i", (content, line, message) => {
  expect(() => read(content)).toThrow(
    expect.objectContaining({
      diagnostics: [expect.objectContaining({ file: "urls.csv", line, message: expect.stringContaining(message) })],
    }),
  );
});

test.each([
  ["me:hunter2@shop.example/p/2", "shop.example/p/2"],
  ["https://me:hunter2/x@shop.example/p/2", "https://shop.example/p/2"],
  ["https://me:hunter2 x@shop.example/p/2", "https://shop.example/p/2"],
  ["https://kim@corp.example:hunter2#1@shop.example/p", "https://shop.example/p"],
  ["https//me:hunter2@shop.example/p", "https//shop.example/p"],
  ["https:/me:hunter2@shop.example/p", "https:/shop.example/p"],
  ["//me:hunter2@shop.example/p", "//shop.example/p"],
  ["me:2024!hunter2@shop.example/p", "shop.example/p"],
  ["TODO: ask kim@corp.example", "TODO: ask kim@corp.example"],
  ["https:/shop.example/@brand/drill", "https:/shop.example/@brand/drill"],
  ["https://shop.example?mail=a@b.example x", "https://shop.example?mail=a@b.example x"],
])("the mistyped %s is shown as %s", (typed, shown) => {
  const { unusable } = readSheet(new DiskTree(workspace({ "a.csv": `${B}\n${typed}` }).root), "a.csv", "");
  expect(unusable.map(({ url }) => url)).toEqual([shown]);
  expect(JSON.stringify(unusable)).not.toContain("hunter2");
});

const LOGINS = [
  "me:1234#hunter2",
  "me:hunter2/x",
  "o'neil:hunter2",
  "me:2024;hunter2",
  "me[1]:hunter2",
  "kim@corp.example:hunter2",
];

test.each(LOGINS)("a cell loses the login %s, and nothing else", (login) => {
  const note =
    "see https://erp.example:8080/@us https://erp.example;kim@erp.example https://cdn.example/a//b@2x.png 10@4.99//50@4.49 //a[@id] https://a.example|https://video.example/@a https://erp.example:8443;kim@a.example http://[::1]:80/@a";
  expect(read(`url,ours,note\n${B},https://${login}@erp.example/1,${note}`)).toEqual([
    { url: B, columns: { ours: "https://erp.example/1", note } },
  ]);
});
