const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-PQWOEVLN.js";import"./chunk-LWK3RECD.js";import"./chunk-TGODTXHP.js";import"./chunk-SFQSLQA6.js";import"./chunk-6V2FR6DP.js";import"./chunk-BUVBTGWO.js";export{b as describeHeld,a as renderMonitor};
