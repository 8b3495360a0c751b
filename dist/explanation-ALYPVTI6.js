const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b,c}from"./chunk-HSN4Y6LH.js";import"./chunk-C6BFOBBC.js";import"./chunk-AAABQOMO.js";import"./chunk-OVZBUJX7.js";import"./chunk-BUVBTGWO.js";export{a as DIAGNOSTICS_PAGE,b as entriesOf,c as renderExplanation};
