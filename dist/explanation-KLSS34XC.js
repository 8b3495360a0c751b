const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b,c}from"./chunk-3QMHYBO3.js";import"./chunk-S4TTFLFB.js";import"./chunk-UOKIQNQG.js";import"./chunk-4WS7J23U.js";import"./chunk-BUVBTGWO.js";export{a as DIAGNOSTICS_PAGE,b as entriesOf,c as renderExplanation};
