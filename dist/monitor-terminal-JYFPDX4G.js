const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-T7XTU2NV.js";import"./chunk-JEH2PHMU.js";import"./chunk-IYHQWDK3.js";import"./chunk-IPRBHCH7.js";import"./chunk-KR3SWHV5.js";import"./chunk-OVZBUJX7.js";import"./chunk-BUVBTGWO.js";export{b as describeHeld,a as renderMonitor};
