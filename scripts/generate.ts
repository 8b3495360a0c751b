// For each type tagged `@schema <name>` in src/, writes schemas/meta/<name>.schema.json and compiles its validator,
// which src/ imports as "#validators/<name>". Compiling here keeps ajv's compiler out of start-up.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { Ajv } from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";
import { createGenerator } from "ts-json-schema-generator";
import { refineSpecSchema } from "./spec-schema.ts";

const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts"))
  .sort();
const tagged = sources.flatMap((file) => {
  const tags = readFileSync(`src/${file}`, "utf8").matchAll(
    /@schema ([\w-]+)\s*\*\/\s*export (?:interface|type) (\w+)/g,
  );
  return [...tags].map(([, name, type]) => ({ name, type, file: `src/${file.replaceAll("\\", "/")}` }));
});

const path = `{${tagged.map(({ file }) => file).join(",")},}`;
const generator = createGenerator({ path, skipTypeCheck: true, topRef: false, sortProps: false });
mkdirSync(".generated", { recursive: true });

for (const { name, type, file } of tagged) {
  const schema = generator.createSchema(type);
  if (name === "spec") refineSpecSchema(schema);
  writeFileSync(`schemas/meta/${name}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);

  // Files that people write get every error, with the detail that a good message needs.
  const byPeople = file.startsWith("src/spec/");
  const ajv = new Ajv({
    allErrors: byPeople,
    verbose: byPeople,
    strict: false,
    inlineRefs: false,
    code: { source: true, esm: true },
  });
  const code = standaloneCode(ajv, ajv.compile(schema)).replace(
    /const (\w+) = require\("([^"]+)"\)\.default;/g,
    'import $1_ from "$2.js";const $1 = $1_.default ?? $1_;',
  );
  writeFileSync(`.generated/${name}.js`, code);
  writeFileSync(
    `.generated/${name}.d.ts`,
    `declare const validate: import("../src/spec/schema-errors.ts").Validator<import("../${file}").${type}>;\nexport default validate;\n`,
  );
}
