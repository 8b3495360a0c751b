import { expect, test } from "vitest";
import { bumpSpecText, insertItem, setValue } from "./edit.ts";
import { YamlFile } from "./yaml-file.ts";

const yaml = (text, path = "shop.yml") => new YamlFile(path, text);

test.each([
  [
    "version: 1.0.0 # now\nsite: a # host\n\nfields: {}\n",
    'version: 1.1.0 # now\nsite: a # host\nchangelog:\n  - "1.1.0: more"\n\nfields: {}\n',
  ],
  [
    "version: '1.0.0'\r\nchangelog: # new first\r\n- '1.0.0: x'\r\n",
    "version: '1.1.0'\r\nchangelog: # new first\r\n- '1.1.0: more'\r\n- '1.0.0: x'\r\n",
  ],
  ['version: "1.0.0"\nchangelog: ["1.0.0: x"]', 'version: "1.1.0"\nchangelog: ["1.1.0: more", "1.0.0: x"]'],
  ["version: 1.0.0\nchangelog: []\n", 'version: 1.1.0\nchangelog: [ "1.1.0: more" ]\n'],
  ["version: 1.0.0\nchangelog:\n  - 1.0.0: x\n", 'version: 1.1.0\nchangelog:\n  - "1.1.0: more"\n  - 1.0.0: x\n'],
  ["version: 1.0.0\nsite: a", 'version: 1.1.0\nsite: a\nchangelog:\n  - "1.1.0: more"'],
])("a bump of %j changes nothing else", (before, after) => {
  expect(bumpSpecText(yaml(before), "1.1.0", "more\n")).toBe(after);
});

test("a JSON spec stays JSON", () => {
  const bumped = bumpSpecText(yaml('{\n  "version": "1.0.0",\n  "site": "a"\n}\n', "shop.json"), "2.0.0", "x");
  expect(bumped).toBe('{\n  "version": "2.0.0",\n  "site": "a",\n  "changelog": ["2.0.0: x"]\n}\n');
});

test("a new item follows its neighbour's style, and comments stay with their own items", () => {
  const item = { type: "css", selector: "#new" };
  expect(insertItem(yaml("list:\n  # old\n  - type: css\n    selector: b\n"), ["list"], 0, item).text).toBe(
    'list:\n  - type: css\n    selector: "#new"\n  # old\n  - type: css\n    selector: b\n',
  );
  expect(insertItem(yaml("list:\n  - { type: url } # old\nnext: 1\n"), ["list"], 1, item).text).toBe(
    'list:\n  - { type: url } # old\n  - { type: css, selector: "#new" }\nnext: 1\n',
  );
});

test("missing mappings are made on the way to a new value", () => {
  expect(setValue(yaml("site: a\n"), ["page", "require"], ["main"]).data).toEqual({
    site: "a",
    page: { require: ["main"] },
  });
});
