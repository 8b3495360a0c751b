const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-34YDXUFO.js";import"./chunk-N5LWAVXV.js";import"./chunk-IPRBHCH7.js";import"./chunk-NF73Y236.js";import"./chunk-KR3SWHV5.js";import"./chunk-FP6OXMWX.js";import"./chunk-BUVBTGWO.js";export{a as renderDraft,b as renderRepair};
