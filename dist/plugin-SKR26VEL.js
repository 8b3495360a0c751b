const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-VGCHTGHJ.js";import"./chunk-PCZYHIRM.js";import"./chunk-UYJQDOQ6.js";import"./chunk-KR3SWHV5.js";import"./chunk-FP6OXMWX.js";import"./chunk-BUVBTGWO.js";export{a as callExtractHook,b as fetchHookOf};
