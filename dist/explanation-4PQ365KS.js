const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b,c}from"./chunk-CADIDLCK.js";import"./chunk-PTDNZB5D.js";import"./chunk-ADEMAZZV.js";import"./chunk-J4H2PJ2F.js";import"./chunk-BUVBTGWO.js";export{a as DIAGNOSTICS_PAGE,b as entriesOf,c as renderExplanation};
