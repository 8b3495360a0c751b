// Lets `npm test` run on a fresh clone. Plain JavaScript, since nothing is installed yet.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/vitest")) execSync("npm ci --include=dev", { stdio: "inherit" });
