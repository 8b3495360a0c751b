const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-MQIR3Z4H.js";import"./chunk-HWV736W5.js";import"./chunk-ZPOK7TYD.js";import"./chunk-WS6CXWMI.js";import"./chunk-IPRBHCH7.js";import"./chunk-VEFW5VKB.js";import"./chunk-4XILBZGC.js";import"./chunk-KR3SWHV5.js";import"./chunk-NG4QO3EY.js";import"./chunk-BUVBTGWO.js";export{a as renderCheck};
