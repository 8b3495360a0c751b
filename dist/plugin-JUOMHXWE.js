const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-TKQL2CRF.js";import"./chunk-4B43ZMUB.js";import"./chunk-IAYWMYNL.js";import"./chunk-SFQSLQA6.js";import"./chunk-6V2FR6DP.js";import"./chunk-BUVBTGWO.js";export{a as callExtractHook,b as fetchHookOf};
