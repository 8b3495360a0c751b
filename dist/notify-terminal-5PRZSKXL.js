const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-JEH2PHMU.js";import"./chunk-IPRBHCH7.js";import"./chunk-OVZBUJX7.js";import"./chunk-BUVBTGWO.js";export{b as deliveryLines,a as renderNotify};
