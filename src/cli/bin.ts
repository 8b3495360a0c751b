#!/usr/bin/env node
import module from "node:module";

// Node 22 and later can keep compiled code between runs, but only for modules that load after this call.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();
await import("./main.ts");
