const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-J5Q43CDT.js";import"./chunk-XMJK2QAZ.js";import"./chunk-ZPOK7TYD.js";import"./chunk-Z6VRXQDC.js";import"./chunk-IPRBHCH7.js";import"./chunk-S4TTFLFB.js";import"./chunk-4XILBZGC.js";import"./chunk-KR3SWHV5.js";import"./chunk-4WS7J23U.js";import"./chunk-BUVBTGWO.js";export{a as renderCheck};
