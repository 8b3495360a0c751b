const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-3P3MMGAB.js";import"./chunk-WIIMK7GY.js";import"./chunk-UYJQDOQ6.js";import"./chunk-KR3SWHV5.js";import"./chunk-OVZBUJX7.js";import"./chunk-BUVBTGWO.js";export{a as callExtractHook,b as fetchHookOf};
