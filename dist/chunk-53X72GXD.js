const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{c as r,f as o}from"./chunk-IPRBHCH7.js";function a({incidents:e,sites:t}){return[...e,...t].flatMap(({name:s,action:i,url:u="",pullRequestUrl:n})=>[`Issue for ${s}: ${i} ${u}`,...n?[`Pull request for ${s}: ${n}`]:[]]).map(r)}function p(e,t=!1){let s=a(e);return s.length>0?[...s,...t?[o]:[]].join(`
`):e.diagnostics.length>0?"No issue was changed.":"No site has an alert or an open issue."}export{a,p as b};
