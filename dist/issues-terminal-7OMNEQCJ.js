const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-53X72GXD.js";import"./chunk-IPRBHCH7.js";import"./chunk-BUVBTGWO.js";export{a as issueLines,b as renderIssues};
