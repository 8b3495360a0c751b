const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a as F,b as M,c as D,d as O,e as R,f as W,g as v,h as E,i as L,j as y,k as P,l as G}from"./chunk-MPT25WX7.js";import{a as j}from"./chunk-ZPOK7TYD.js";import{a as f,b as T,c as B,d as g,e as b,f as k}from"./chunk-7RLY2U4I.js";import{e as S}from"./chunk-PTDNZB5D.js";import{a as _}from"./chunk-KR3SWHV5.js";import{b as p,c as d,g as w}from"./chunk-J4H2PJ2F.js";var A=12,H=30,N=40;function re(e,{maxLength:t,footer:r,diagnosticsUrl:o}){let c=s=>s.differences.some(j)||e.diagnostics.some(m=>S(m)&&m.file===s.file),l=s=>(s.patch?0:3)+(c(s)?0:s.differences.length>0?1:2),{shown:i,summary:n}=D(e.specs),a=i.map(s=>({spec:s,rank:l(s),groups:E(s.differences)})).sort((s,m)=>s.rank-m.rank),u=F(e.diagnostics),C=Math.ceil(t/(N*Math.max(1,a.length)));for(let s={items:Math.max(4,Math.min(512,C)),specs:a.length};;s=V(s)){let m=[`### ${e.verdict==="pass"?"\u2705 Passed":"\u274C Failed"}: ${g(M(e),300)}`,...a.slice(0,s.specs).map(({spec:h,groups:$})=>z(h,$,s.items)),x(a.length-s.specs,"more spec"),g(n,1500),U(u,s.items*4,o),e.next&&`**${R(e)}:** ${f(e.next,300)}`,r].filter(Boolean).join(`

`);if(Buffer.byteLength(m)<=t||s.items===0)return m}}function V({items:e,specs:t}){return e>4||t===0?{items:e>>1,specs:t}:{items:e,specs:Math.floor(t*.7)}}function x(e,t){return e>0?`_${d(e,t)} left out here; \`sitespec check --format json\` lists all._`:""}function z(e,t,r){let o=e.patch.split(`
`),c=Math.max(r*4,r>0?H:0),l=o.length>c?o.filter(a=>!a.startsWith(" ")):o,i=l.slice(0,c).map(a=>p(a,a.startsWith(" ")?240:1e3)),n=[T(i.join(`
`),"diff"),l.length>i.length?`_${d(l.length-i.length,"more line")} left out here._`:""].join(`

`).trim();return[`#### ${f(e.file)} ${B(p(W(e),80))} \xB7 ${v(e)}`,e.changelog.slice(0,3).map(a=>`> ${B(p(a,300))}`).join(`
>
`),e.patch&&k("Rule change",n,o.length<=H),q(e,t,r),Q(e,r*4)].filter(Boolean).join(`

`)}function q(e,t,r){if(t.length===0)return"";let o=P(e),c=["Change","Fixture",...o?["Record"]:[],"Field","Before","After","Strategy"],l=t.slice(0,r).map(n=>J(n,o,r)),i=l.slice(A);return[b(c,l.slice(0,A)),i.length>0&&k(d(i.length,"more change"),b(c,i)),x(t.length-l.length,"more change")].filter(Boolean).join(`

`)}function J(e,t,r){let[o,c]=w(e.before,e.after,120),l=i=>e.mixed?"_same_":i===null?"_missing_":f(i);return[`${j(e)?"\u274C":"\u2705"} ${L(e)}`,`${K(e.fixtures,r)}${e.asOnBase?" (base's copy)":""}`,...t?[e.records>1?d(e.records,"record"):e.record===null?"":f(e.record,80)]:[],f(e.field,64),l(o),`${l(c)}${e.reason?`<br>${g(e.reason,160)}`:""}`,y(e)&&f(y(e),60)]}function K(e,t){let r=e.slice(0,Math.max(3,t)).map(c=>f(c,80)),o=`${r.join(", ")}${e.length>r.length?` and ${e.length-r.length} more`:""}`;return e.length>3?`<details><summary>${e.length} fixtures</summary>${o}</details>`:o}function Q(e,t){let[r,{fixtures:o}]=[G(e),e];if(r.length===0)return"";let c=r.filter(n=>n.fixtures===0).length,l=r.slice(0,t).map(n=>[n.strategy===0?f(n.field,64):"",`${n.strategy+1}. ${f(n.description,100)}${n.primary?"":" (fallback)"}`,n.fixtures>0?`${n.fixtures} of ${o}`:"\u26A0\uFE0F none"]),i=`Which strategies won${c>0?` (${c} never did)`:""}`;return k(i,[b(["Field","Strategy","Fixtures"],l),x(r.length-l.length,"more row")].join(`

`).trim())}function U(e,t,r){if(e.length===0)return"";let o=O(e),c=e.filter(i=>!o.has(i)).slice(0,t);return["#### Findings",[..._(c,({severity:i,code:n,help:a})=>[i,n,a].join()).values()].map(i=>{let[n]=i,a=({file:h,line:$,message:I})=>`${g(I)}${h?` (${f($?`${h}:${$}`:h,160)})`:""}`,u=S(n)?"\u274C **Error**":"\u26A0\uFE0F **Warning**",C=r&&/^[a-z_-]+$/.test(n.code)&&`[More](${r}#${n.code})`,s=[n.help&&g(n.help),C].filter(Boolean).join(" \xB7 "),m=s&&`  
  ${s}`;return i.length===1?`- ${u}: ${a(n)}${m}`:`- ${u}: ${i.length} \xD7 ${f(n.code)}${m}
${i.map(h=>`  - ${a(h)}`).join(`
`)}`}).join(`
`),x(e.length-c.length,"more finding")].filter(Boolean).join(`

`)}function ie(e,t){return`Commit ${e.slice(0,7)} \xB7 [full report](${t})`}export{re as a,ie as b};
