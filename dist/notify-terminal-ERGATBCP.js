const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-BHHT3GMZ.js";import"./chunk-IPRBHCH7.js";import"./chunk-4WS7J23U.js";import"./chunk-BUVBTGWO.js";export{b as deliveryLines,a as renderNotify};
