const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a as n}from"./chunk-IZSS5OG2.js";import{c as o,e}from"./chunk-IPRBHCH7.js";import"./chunk-J4H2PJ2F.js";import"./chunk-BUVBTGWO.js";var m=[["sitespec test","replay the archived pages"],["sitespec monitor --stored --dry-run","a monitor run on those pages, with no network"],["sitespec new <name> <URL\u2026>","draft a spec for a real shop"]];function f({files:i,diagnostics:s},t){let p=i.map(({action:r,path:a})=>[t(r==="kept"?"dim":"green",r),o(a)]);return[e(p),n(s,t),`Next, in the folder that holds sitespec.yml:
${e(m,"  ")}`].filter(Boolean).join(`

`)}export{f as renderInit};
