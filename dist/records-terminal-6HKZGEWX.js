const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-75UXBILP.js";import"./chunk-K373R4BN.js";import"./chunk-HYPARJLH.js";import"./chunk-N5LWAVXV.js";import"./chunk-IPRBHCH7.js";import"./chunk-4XILBZGC.js";import"./chunk-KR3SWHV5.js";import"./chunk-FP6OXMWX.js";import"./chunk-BUVBTGWO.js";export{b as renderConfirm,a as renderHistory};
