import { fileURLToPath } from "node:url";
import { setOutput } from "@actions/core";
import { keepPagesYoung } from "../runner/heap.ts";
import { main } from "./main.ts";

keepPagesYoung();

// A runner that is going away may close the log before the state is saved.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

await main();
setOutput("cli", fileURLToPath(new URL("cli.js", import.meta.url)));
