const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{c}from"./chunk-IPRBHCH7.js";import{b as s}from"./chunk-J4H2PJ2F.js";function o(t){return c(t).replaceAll("<!--","<\u200B!--")}function u(t,e){let n=(t.match(/`+/g)??[]).reduce((r,i)=>Math.max(r,i.length),0);return"`".repeat(Math.max(e,n+1))}function g(t,e=120){let n=o(s(String(t),e))||" ",r=u(n,1);return r.length>1?`${r} ${n} ${r}`:`${r}${n}${r}`}function $(t,e=""){let n=t.split(`
`).map(o).join(`
`),r=u(n,3);return`${r}${e}
${n}
${r}`}function a(t){return o(t).replace(/[\\`*_[\]<>~&$]/g,"\\$&").replace(/@|#(?=\d)|\bGH(?=-\d)|\bwww(?=\.)|:(?=\/\/)/gi,"$&\u200B")}function m(t,e=600){return s(t,e).split(/`([^`]+)`/).map((n,r)=>r%2===1?g(n,e):a(n)||"\u200B").join("").replace(/^\u200b|\u200b$/g,"")}function f(t,e){let n=r=>`| ${r.map(i=>i.replace(/\\(?=\|)/g,"\\\u200B").replaceAll("|","\\|")).join(" | ")} |`;return[n(t),n(t.map(()=>"---")),...e.map(n)].join(`
`)}function b(t,e,n=!1){return`<details${n?" open":""}><summary>${t}</summary>

${e}

</details>`}export{g as a,$ as b,a as c,m as d,f as e,b as f};
