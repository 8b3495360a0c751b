const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a as m}from"./chunk-PTDNZB5D.js";import{b as l}from"./chunk-ADEMAZZV.js";import{a}from"./chunk-J4H2PJ2F.js";var u="docs/reference/diagnostics.md",p=/\[([^\]]+)\]\(([^)]+)\)/g;function w(t){let n=t.replaceAll(`\r
`,`
`).matchAll(/^### (\S+)\n(.*?)(?=^##|(?!.))/gms);return new Map(Array.from(n,([,o="",r=""])=>[o,r.trim()]))}function S(t,n,o,r){let i=w(t),s=i.get(n);if(s===void 0)throw new m({code:"unknown-code",message:`there is no diagnostic with the code ${a(n)}`,help:l(n,[...i.keys()])});let[c="",g]=s.split(/\n+```\w*\n?/),f=Array.from(c.matchAll(p),([,,e=""])=>{let{pathname:h,hash:d}=new URL(e,`file:///${u}`);return h.slice(1)+d});return[r("bold",n),c.replace(p,"$1"),g?.replace(/^-.*/gm,e=>r("red",e)).replace(/^\+.*/gm,e=>r("green",e)),f.map(e=>`See ${o(e)}`).join(`
`)].filter(Boolean).join(`

`)}export{u as a,w as b,S as c};
