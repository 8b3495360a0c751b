import { execSync } from "node:child_process";
import { resolve } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";

function messageCallback(message) {
  if (message.logLevel === "info") message.handled = true;
}

/** One file with only the types that the library exposes: the rest name packages that users do not have. */
export function writeTypes(output: string) {
  execSync("npx tsc --declaration --emitDeclarationOnly --noCheck --outDir .generated/types", { stdio: "inherit" });
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve("package.json"),
    configObject: {
      projectFolder: resolve("."),
      mainEntryPointFilePath: resolve(".generated/types/index.d.ts"),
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
}
