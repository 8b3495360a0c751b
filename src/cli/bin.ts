#!/usr/bin/env node
import module from "node:module";
import { keepPagesYoung } from "../runner/heap.ts";

// First, since compiled code is kept for one set of V8's flags.
keepPagesYoung();
// Node 22 and later can keep compiled code between runs, but only for modules that load after this call.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();
const { fail, main } = await import("./main.ts");

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(error);
  process.exit();
});

// Nor is a closed terminal or log pipe: a run must not lose its work for want of a progress line.
process.stderr.on("error", () => {});

void main(process.argv.slice(2));
