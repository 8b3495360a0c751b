import { parseSpec } from "../../src/spec/parse.ts";
import { resolveSpec } from "../../src/spec/spec.ts";
import { YamlFile } from "../../src/spec/yaml-file.ts";

/** A spec as a repository would load it, without one. It reads its price with `selector`. */
export function loadedSpec({
  name = "shop",
  version = "1.0.0",
  selector = "i",
  changelog = ["1.0.0: first"],
  more = "",
  site = "shop.example",
} = {}) {
  const path = `schemas/${name}.yml`;
  const text = `version: "${version}"
site: ${site}
changelog: ${JSON.stringify(changelog)}
fields:
  price: { required: true, strategies: [{ type: css, selector: "${selector}" }] }
${more}
`;
  const own = parseSpec(path, text).usable;
  const spec = resolveSpec(name, own);
  return {
    name,
    path,
    file: new YamlFile(path, text),
    own,
    spec,
    resolved: spec,
    diagnostics: [],
    locate: () => ({ file: path }),
  };
}
