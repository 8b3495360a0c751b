const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{c as i}from"./chunk-IPRBHCH7.js";import{c as n}from"./chunk-J4H2PJ2F.js";var d={sent:"sent",failed:"could not send",due:"would send"};function g({deliveries:t}){return t.length>0?u(t).join(`
`):"There is nothing to tell."}function u(t=[]){return t.flatMap(({hook:s,outcome:e,text:l,changes:o,alerts:r})=>{let p=[o>0&&n(o,"change"),r>0&&n(r,"site alert")].filter(Boolean).join(" and ")||"a test",f=e==="due"?l.split(`
`).map(a=>`  ${a}`.trimEnd()):[];return[`${s}: ${d[e]} ${p}`,...f].map(i)})}export{g as a,u as b};
