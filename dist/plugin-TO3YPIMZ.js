const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-VJACAC3C.js";import"./chunk-BE3MLKVJ.js";import"./chunk-UYJQDOQ6.js";import"./chunk-KR3SWHV5.js";import"./chunk-7D4CL5VG.js";import"./chunk-BUVBTGWO.js";export{a as callExtractHook,b as fetchHookOf};
