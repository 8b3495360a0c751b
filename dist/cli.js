#!/usr/bin/env node
const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a as o}from"./chunk-FE3T7EJO.js";import"./chunk-BUVBTGWO.js";import r from"node:module";o();r.enableCompileCache?.();var{fail:i,main:s}=await import("./main-5XEKIWW7.js");process.stdout.on("error",e=>{e.code!=="EPIPE"&&i(e),process.exit()});process.stderr.on("error",()=>{});s(process.argv.slice(2));
