const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-6DVHMJHG.js";import"./chunk-WS6CXWMI.js";import"./chunk-IPRBHCH7.js";import"./chunk-NF73Y236.js";import"./chunk-KR3SWHV5.js";import"./chunk-NG4QO3EY.js";import"./chunk-BUVBTGWO.js";export{a as renderDraft,b as renderRepair};
