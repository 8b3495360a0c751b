const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-BGT2QXRR.js";import"./chunk-R7E6EPPE.js";import"./chunk-ZPOK7TYD.js";import"./chunk-IYHQWDK3.js";import"./chunk-IPRBHCH7.js";import"./chunk-C6BFOBBC.js";import"./chunk-4XILBZGC.js";import"./chunk-KR3SWHV5.js";import"./chunk-OVZBUJX7.js";import"./chunk-BUVBTGWO.js";export{a as renderCheck};
