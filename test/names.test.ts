import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { groupBy } from "../src/model/collections.ts";

test("no two files export a type of the same name", () => {
  const declared = readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) =>
      [...readFileSync(`src/${file}`, "utf8").matchAll(/^export (?:type|interface|class) (\w+)/gm)].map(([, name]) => ({
        name,
        file,
      })),
    );
  expect(declared).toContainEqual({ name: "Spec", file: expect.stringContaining("spec.ts") });
  expect([...groupBy(declared, ({ name }) => name).values()].filter(({ length }) => length > 1)).toEqual([]);
});
