// Large libraries that most runs never need. Only CommonJS can load a module late without waiting for it.
// scripts/bundle.ts bundles each on its own, and points these calls at the result.
module.exports = {
  acorn: () => require("acorn"),
  cheerio: () => require("cheerio"),
  "csv-parse/sync": () => require("csv-parse/sync"),
  "es-module-lexer/js": () => require("es-module-lexer/js"),
  "json-p3": () => require("json-p3"),
  "tough-cookie": () => require("tough-cookie"),
  xpath: () => require("xpath"),
};
