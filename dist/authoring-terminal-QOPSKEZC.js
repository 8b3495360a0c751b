const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-ARNB3CW5.js";import"./chunk-6UEOYOCE.js";import"./chunk-IPRBHCH7.js";import"./chunk-NF73Y236.js";import"./chunk-KR3SWHV5.js";import"./chunk-7D4CL5VG.js";import"./chunk-BUVBTGWO.js";export{a as renderDraft,b as renderRepair};
