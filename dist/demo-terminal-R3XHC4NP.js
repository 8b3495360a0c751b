const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a as i}from"./chunk-J5Q43CDT.js";import{a as m}from"./chunk-TKS2YU5N.js";import"./chunk-BHHT3GMZ.js";import{a as f}from"./chunk-S3XAAT3V.js";import"./chunk-ZB7TH6LW.js";import"./chunk-V6A5GQLS.js";import"./chunk-ZOUDSFMG.js";import{b as t}from"./chunk-FGQ7COUV.js";import"./chunk-XMJK2QAZ.js";import"./chunk-ZPOK7TYD.js";import"./chunk-Z6VRXQDC.js";import{c as n}from"./chunk-IPRBHCH7.js";import"./chunk-S4TTFLFB.js";import"./chunk-4XILBZGC.js";import"./chunk-NF73Y236.js";import"./chunk-KR3SWHV5.js";import"./chunk-4WS7J23U.js";import"./chunk-BUVBTGWO.js";function $(o,r,e){let p=[o.command&&e("dim",`$ ${o.command}`),d(o,e)].filter(Boolean).join(`
`);return`${e(["bold","cyan"],`${r}. ${o.story}`)}

${p.replace(/^(?=.)/gm,"   ")}
`}function d(o,r){return"check"in o?i(o.check,r):"monitor"in o?m(o.monitor,r):"repair"in o?t(o.repair,r):"hook"in o?o.hook.text:"status"in o?f(o.status,r):`${r("bold",o.issue.title)}

${o.issue.body}`}function g({folder:o,market:r},e){return[`Open the page: ${e}`,o&&`The first repository is in ${n(o)}, and that of the five shops in ${n(r)}`,"Start your own with `sitespec init`."].filter(Boolean).join(`
`)}export{$ as renderDemoStep,g as renderEnding};
