const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-N7E2QLXR.js";import"./chunk-BUVBTGWO.js";export{a as inPackage};
