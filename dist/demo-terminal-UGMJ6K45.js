const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a as i}from"./chunk-TYK2STGT.js";import{a as m}from"./chunk-ANILARMF.js";import"./chunk-GG5MVXP3.js";import{a as f}from"./chunk-TYQX5NBO.js";import"./chunk-YE722COJ.js";import"./chunk-MJ66TUOG.js";import"./chunk-ZOUDSFMG.js";import{b as t}from"./chunk-3Z2JGP5N.js";import"./chunk-MPT25WX7.js";import"./chunk-ZPOK7TYD.js";import"./chunk-IZSS5OG2.js";import{c as n}from"./chunk-IPRBHCH7.js";import"./chunk-PTDNZB5D.js";import"./chunk-4XILBZGC.js";import"./chunk-NF73Y236.js";import"./chunk-KR3SWHV5.js";import"./chunk-J4H2PJ2F.js";import"./chunk-BUVBTGWO.js";function $(o,r,e){let p=[o.command&&e("dim",`$ ${o.command}`),d(o,e)].filter(Boolean).join(`
`);return`${e(["bold","cyan"],`${r}. ${o.story}`)}

${p.replace(/^(?=.)/gm,"   ")}
`}function d(o,r){return"check"in o?i(o.check,r):"monitor"in o?m(o.monitor,r):"repair"in o?t(o.repair,r):"hook"in o?o.hook.text:"status"in o?f(o.status,r):`${r("bold",o.issue.title)}

${o.issue.body}`}function g({folder:o,market:r},e){return[`Open the page: ${e}`,o&&`The first repository is in ${n(o)}, and that of the five shops in ${n(r)}`,"Start your own with `sitespec init`."].filter(Boolean).join(`
`)}export{$ as renderDemoStep,g as renderEnding};
