const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-GAWAKAG7.js";import"./chunk-KKXPEZVT.js";import"./chunk-UYJQDOQ6.js";import"./chunk-KR3SWHV5.js";import"./chunk-NG4QO3EY.js";import"./chunk-BUVBTGWO.js";export{a as callExtractHook,b as fetchHookOf};
