const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-FZSSOVOY.js";import"./chunk-UWH5YOTV.js";import"./chunk-ZPOK7TYD.js";import"./chunk-N5LWAVXV.js";import"./chunk-IPRBHCH7.js";import"./chunk-47MI3UQL.js";import"./chunk-4XILBZGC.js";import"./chunk-KR3SWHV5.js";import"./chunk-FP6OXMWX.js";import"./chunk-BUVBTGWO.js";export{a as renderCheck};
