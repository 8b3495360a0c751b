const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-BZ6VCTAD.js";import"./chunk-TKS2YU5N.js";import"./chunk-BHHT3GMZ.js";import"./chunk-Z6VRXQDC.js";import"./chunk-IPRBHCH7.js";import"./chunk-4XILBZGC.js";import"./chunk-KR3SWHV5.js";import"./chunk-4WS7J23U.js";import"./chunk-BUVBTGWO.js";export{b as renderConfirm,a as renderHistory};
