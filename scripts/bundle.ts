// Builds dist/: the command, the library, the Action and the workers share one set of chunks.
import { rmSync } from "node:fs";
import { type BuildOptions, build, type Plugin } from "esbuild";
import onDemandLibraries from "../src/model/on-demand-libraries.cjs";
import { writeLicenses } from "./licenses.ts";
import { writeTypes } from "./types.ts";

const common: BuildOptions & { metafile: true } = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  minify: true,
  legalComments: "none",
  metafile: true,
  preserveSymlinks: true,
  alias: {
    // Its Node build cannot be tree-shaken, and reads process.env at every token.
    yaml: "./node_modules/yaml/browser/index.js",
    // Its Node build brings an HTTP client, which a plugin's `$` has no use for.
    cheerio: "./node_modules/cheerio/dist/browser/index.js",
  },
};

/** Libraries bring their own older copies of these, for a few functions and constants that have not changed. */
const oneCopy: Plugin = {
  name: "one-copy",
  setup({ onResolve, resolve }) {
    onResolve({ filter: /^(parse5|entities)$/ }, ({ path, kind, pluginData }) =>
      pluginData
        ? undefined
        : resolve(path === "entities" ? "entities/escape" : path, {
            kind,
            resolveDir: process.cwd(),
            pluginData: true,
          }),
    );
  },
};

/** Leaves these libraries out of the shared chunks, to be loaded from bundles of their own. */
const onDemand: Plugin = {
  name: "on-demand",
  setup({ onResolve }) {
    const filter = new RegExp(`^(${Object.keys(onDemandLibraries).join("|")})$`);
    onResolve({ filter }, ({ path, importer }) =>
      importer.endsWith("on-demand-libraries.cjs") ? { path: `./on-demand/${path}.cjs`, external: true } : undefined,
    );
  },
};

rmSync("dist", { recursive: true, force: true });
const builds = await Promise.all([
  build({
    ...common,
    entryPoints: {
      cli: "src/cli/bin.ts",
      index: "src/index.ts",
      action: "src/action/bin.ts",
      "replay-worker": "src/commands/replay/worker.ts",
      "read-worker": "src/runner/read-worker.ts",
      "plugin-host": "src/runner/plugin-host.ts",
    },
    outdir: "dist",
    splitting: true,
    format: "esm",
    external: ["playwright-core"],
    plugins: [onDemand, oneCopy],
    // Bundled CommonJS packages still call `require` for Node's own modules.
    banner: { js: 'const require=process.getBuiltinModule("module").createRequire(import.meta.url);' },
  }),
  build({
    ...common,
    entryPoints: ["src/viewer/main.tsx", "src/viewer/style.css"],
    outdir: "dist/viewer",
    platform: "browser",
    // The first that can unpack the page's parts.
    target: ["chrome111", "firefox119", "safari16.4"],
    format: "esm",
    // The page is handed on without licenses.txt.
    banner: { js: "/* Includes Preact (c) Jason Miller and uPlot (c) Leon Sorokin, both under the MIT licence. */" },
  }),
  ...Object.keys(onDemandLibraries).map((name) =>
    build({
      ...common,
      stdin: { contents: `module.exports = require("${name}");`, resolveDir: "." },
      outfile: `dist/on-demand/${name}.cjs`,
      format: "cjs",
    }),
  ),
]);
writeLicenses(
  builds.flatMap(({ metafile }) => Object.keys(metafile.inputs)),
  "dist/licenses.txt",
);
writeTypes("dist/index.d.ts");
