const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{c as i}from"./chunk-IPRBHCH7.js";import{c as p}from"./chunk-J4H2PJ2F.js";var f={error:"red",warning:"yellow",notice:"cyan"},m=140;function w(e,o){return e.map(n=>D(n,o)).join(`

`)}function P(e){return["error","warning"].map(n=>[e.filter(({severity:r})=>r===n).length,n]).filter(([n])=>n>0).map(([n,r])=>p(n,r)).join(", ")||"no problems"}function D(e,o){let{severity:n,code:r,message:d,help:u,file:g,line:a,column:t,sourceLine:$}=e,l=" ".repeat(String(a??0).length),s=[`${o([f[n],"bold"],`${n}[${i(r)}]`)}: ${i(d)}`];if(g&&s.push(`${l}${o("dim","-->")} ${i([g,a,t].filter(Boolean).join(":"))}`),$&&t){let c=t>m-20?t-20:0,h="^".repeat(Math.min((e.endColumn??t+1)-t,m+c-t+1));s.push(`${o("dim",`${a} |`)} ${i($.slice(c,c+m))}`),s.push(`${o("dim",`${l} |`)} ${" ".repeat(t-1-c)}${o(f[n],h)}`)}return u&&s.push(`${l} ${o("dim","=")} help: ${i(u)}`),s.join(`
`)}export{w as a,P as b};
