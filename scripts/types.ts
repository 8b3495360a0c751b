import { execSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { resolve } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";

function messageCallback(message) {
  if (message.logLevel === "info") message.handled = true;
}

/** One file with only the types that the library exposes: users have none of our dependencies. */
export function writeTypes(output: string) {
  execSync("npx tsc --declaration --emitDeclarationOnly --noCheck --outDir .generated/types", { stdio: "inherit" });
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve("package.json"),
    configObject: {
      projectFolder: resolve("."),
      mainEntryPointFilePath: resolve(".generated/types/index.d.ts"),
      // A plugin's `$` has cheerio's types, and those rest on these packages'.
      bundledPackages: [
        "cheerio",
        "cheerio-select",
        "css-select",
        "css-what",
        "dom-serializer",
        "domelementtype",
        "domhandler",
        "entities",
        "htmlparser2",
        "parse5",
        "parse5-htmlparser2-tree-adapter",
      ],
      compiler: {
        overrideTsconfig: { compilerOptions: { module: "nodenext", types: [], skipLibCheck: true } },
        skipLibCheck: true,
      },
      dtsRollup: { enabled: true, untrimmedFilePath: resolve(output) },
      newlineKind: "lf",
    },
  });
  if (!Extractor.invoke(config, { messageCallback }).succeeded)
    throw new Error("the library's types could not be bundled");
  // cheerio's types name Node's `Buffer`, and a user may not have Node's types.
  appendFileSync(output, "\ndeclare type Buffer = Uint8Array;\n");
}
