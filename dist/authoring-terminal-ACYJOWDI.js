const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-FGQ7COUV.js";import"./chunk-Z6VRXQDC.js";import"./chunk-IPRBHCH7.js";import"./chunk-NF73Y236.js";import"./chunk-KR3SWHV5.js";import"./chunk-4WS7J23U.js";import"./chunk-BUVBTGWO.js";export{a as renderDraft,b as renderRepair};
