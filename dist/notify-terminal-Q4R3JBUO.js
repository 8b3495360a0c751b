const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-HYPARJLH.js";import"./chunk-IPRBHCH7.js";import"./chunk-FP6OXMWX.js";import"./chunk-BUVBTGWO.js";export{b as deliveryLines,a as renderNotify};
