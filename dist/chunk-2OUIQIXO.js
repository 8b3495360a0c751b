const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{f as e}from"./chunk-J4H2PJ2F.js";var o="sitespec-state";function i({state:r,stateBranch:t}){return t===!0||t===o?" --state-branch":t?` --state-branch ${e(t)}`:typeof r=="string"?` --state ${e(r)}`:""}export{o as a,i as b};
