// Builds dist/: the command, the library, the Action and the workers share one set of chunks.
import { execSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { writeLicenses } from "./licenses.ts";

const entryPoints = {
  cli: "src/cli/bin.ts",
  index: "src/index.ts",
  action: "src/action/main.ts",
  "replay-worker": "src/commands/replay/worker.ts",
  "plugin-host": "src/runner/plugin-host.ts",
};

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: Object.fromEntries(Object.entries(entryPoints).filter(([, path]) => existsSync(path))),
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  minify: true,
  legalComments: "none",
  metafile: true,
  preserveSymlinks: true,
  // Its Node build cannot be tree-shaken, and reads process.env at every token.
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
  external: ["playwright-core"],
  // Bundled CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
});
writeLicenses(Object.keys(metafile.inputs), "dist/licenses.txt");
execSync("npx tsc --declaration --emitDeclarationOnly --noCheck --outDir dist/types", { stdio: "inherit" });
