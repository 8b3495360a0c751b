const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-BHQPSJVX.js";import"./chunk-DZDOIK5J.js";import"./chunk-RR6T3BIZ.js";import"./chunk-ZOUDSFMG.js";import"./chunk-IYHQWDK3.js";import"./chunk-IPRBHCH7.js";import"./chunk-OVZBUJX7.js";import"./chunk-BUVBTGWO.js";export{a as renderStatus};
