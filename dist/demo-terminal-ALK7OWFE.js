const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a as i}from"./chunk-MQIR3Z4H.js";import{a as m}from"./chunk-ALAF3WAV.js";import"./chunk-EM3LW2RY.js";import{a as f}from"./chunk-XABHCXOB.js";import"./chunk-LIJDX6NL.js";import"./chunk-SUGBO2DQ.js";import"./chunk-ZOUDSFMG.js";import{b as t}from"./chunk-6DVHMJHG.js";import"./chunk-HWV736W5.js";import"./chunk-ZPOK7TYD.js";import"./chunk-WS6CXWMI.js";import{c as n}from"./chunk-IPRBHCH7.js";import"./chunk-VEFW5VKB.js";import"./chunk-4XILBZGC.js";import"./chunk-NF73Y236.js";import"./chunk-KR3SWHV5.js";import"./chunk-NG4QO3EY.js";import"./chunk-BUVBTGWO.js";function $(o,r,e){let p=[o.command&&e("dim",`$ ${o.command}`),d(o,e)].filter(Boolean).join(`
`);return`${e(["bold","cyan"],`${r}. ${o.story}`)}

${p.replace(/^(?=.)/gm,"   ")}
`}function d(o,r){return"check"in o?i(o.check,r):"monitor"in o?m(o.monitor,r):"repair"in o?t(o.repair,r):"hook"in o?o.hook.text:"status"in o?f(o.status,r):`${r("bold",o.issue.title)}

${o.issue.body}`}function g({folder:o,market:r},e){return[`Open the page: ${e}`,o&&`The first repository is in ${n(o)}, and that of the five shops in ${n(r)}`,"Start your own with `sitespec init`."].filter(Boolean).join(`
`)}export{$ as renderDemoStep,g as renderEnding};
