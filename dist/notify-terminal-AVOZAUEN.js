const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-SM4YVLTV.js";import"./chunk-IPRBHCH7.js";import"./chunk-7D4CL5VG.js";import"./chunk-BUVBTGWO.js";export{b as deliveryLines,a as renderNotify};
