const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-FBSLAPKU.js";import"./chunk-ZDZMGTXX.js";import"./chunk-UYJQDOQ6.js";import"./chunk-KR3SWHV5.js";import"./chunk-4WS7J23U.js";import"./chunk-BUVBTGWO.js";export{a as callExtractHook,b as fetchHookOf};
