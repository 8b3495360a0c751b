const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b,c}from"./chunk-5MVXFCMN.js";import"./chunk-Q3LOGK6F.js";import"./chunk-OBT33F2B.js";import"./chunk-7D4CL5VG.js";import"./chunk-BUVBTGWO.js";export{a as DIAGNOSTICS_PAGE,b as entriesOf,c as renderExplanation};
