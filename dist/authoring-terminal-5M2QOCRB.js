const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-GLIWWNC5.js";import"./chunk-IYHQWDK3.js";import"./chunk-IPRBHCH7.js";import"./chunk-NF73Y236.js";import"./chunk-KR3SWHV5.js";import"./chunk-OVZBUJX7.js";import"./chunk-BUVBTGWO.js";export{a as renderDraft,b as renderRepair};
