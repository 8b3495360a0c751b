const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-667LKY72.js";import"./chunk-EYPHDI4G.js";import"./chunk-UYJQDOQ6.js";import"./chunk-KR3SWHV5.js";import"./chunk-J4H2PJ2F.js";import"./chunk-BUVBTGWO.js";export{a as callExtractHook,b as fetchHookOf};
