const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b,c}from"./chunk-V3C76YT5.js";import"./chunk-47MI3UQL.js";import"./chunk-MH33Z6U2.js";import"./chunk-FP6OXMWX.js";import"./chunk-BUVBTGWO.js";export{a as DIAGNOSTICS_PAGE,b as entriesOf,c as renderExplanation};
