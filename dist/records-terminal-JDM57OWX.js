const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b,c}from"./chunk-7JJE5L6M.js";import"./chunk-PQWOEVLN.js";import"./chunk-LWK3RECD.js";import"./chunk-TGODTXHP.js";import"./chunk-4XILBZGC.js";import"./chunk-SFQSLQA6.js";import"./chunk-6V2FR6DP.js";import"./chunk-BUVBTGWO.js";export{b as renderConfirm,a as renderHistory,c as renderRestore};
