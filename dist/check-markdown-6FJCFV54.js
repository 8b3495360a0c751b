const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-S6YB7R2Z.js";import"./chunk-R7E6EPPE.js";import"./chunk-ZPOK7TYD.js";import"./chunk-Y6NTCFPG.js";import"./chunk-IPRBHCH7.js";import"./chunk-C6BFOBBC.js";import"./chunk-KR3SWHV5.js";import"./chunk-OVZBUJX7.js";import"./chunk-BUVBTGWO.js";export{b as commentFooter,a as renderCheckMarkdown};
