const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-3Z2JGP5N.js";import"./chunk-IZSS5OG2.js";import"./chunk-IPRBHCH7.js";import"./chunk-NF73Y236.js";import"./chunk-KR3SWHV5.js";import"./chunk-J4H2PJ2F.js";import"./chunk-BUVBTGWO.js";export{a as renderDraft,b as renderRepair};
