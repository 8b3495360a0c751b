const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-LZ6WYK46.js";import"./chunk-43WAKIKJ.js";import"./chunk-ZPOK7TYD.js";import"./chunk-6UEOYOCE.js";import"./chunk-IPRBHCH7.js";import"./chunk-Q3LOGK6F.js";import"./chunk-4XILBZGC.js";import"./chunk-KR3SWHV5.js";import"./chunk-7D4CL5VG.js";import"./chunk-BUVBTGWO.js";export{a as renderCheck};
