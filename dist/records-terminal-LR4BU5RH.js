const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-TOVEVWMQ.js";import"./chunk-ALAF3WAV.js";import"./chunk-EM3LW2RY.js";import"./chunk-WS6CXWMI.js";import"./chunk-IPRBHCH7.js";import"./chunk-4XILBZGC.js";import"./chunk-KR3SWHV5.js";import"./chunk-NG4QO3EY.js";import"./chunk-BUVBTGWO.js";export{b as renderConfirm,a as renderHistory};
