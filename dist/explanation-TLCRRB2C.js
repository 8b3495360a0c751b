const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b,c}from"./chunk-ORN566EC.js";import"./chunk-VEFW5VKB.js";import"./chunk-BERW7W75.js";import"./chunk-NG4QO3EY.js";import"./chunk-BUVBTGWO.js";export{a as DIAGNOSTICS_PAGE,b as entriesOf,c as renderExplanation};
