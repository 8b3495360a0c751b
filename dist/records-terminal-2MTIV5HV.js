const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-2CTPSXT7.js";import"./chunk-Z366BECA.js";import"./chunk-SM4YVLTV.js";import"./chunk-6UEOYOCE.js";import"./chunk-IPRBHCH7.js";import"./chunk-4XILBZGC.js";import"./chunk-KR3SWHV5.js";import"./chunk-7D4CL5VG.js";import"./chunk-BUVBTGWO.js";export{b as renderConfirm,a as renderHistory};
