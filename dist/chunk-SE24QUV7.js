const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{d as t}from"./chunk-ENUG6WD5.js";var o=class extends Error{name="SitespecError";diagnostics;constructor(n){let e=Array.isArray(n)?n:[{...n,severity:"error"}];super(e.map(i=>i.message).join(`
`)),this.diagnostics=e}};function c(r){return r.severity==="error"}function a(r){return[...new Map(r.map(e=>[[e.file,e.line,e.column,e.message].join("\0"),e])).values()].sort((e,i)=>t(e.file??"",i.file??"")||(e.line??0)-(i.line??0)||(e.column??0)-(i.column??0))}export{o as a,c as b,a as c};
