const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a as m}from"./chunk-YFM2ZSEQ.js";import{a as i}from"./chunk-PQWOEVLN.js";import{b as n}from"./chunk-LLCXVTVF.js";import"./chunk-26S35R3A.js";import"./chunk-VV7TEDEW.js";import"./chunk-LWK3RECD.js";import"./chunk-TGODTXHP.js";import"./chunk-4XILBZGC.js";import"./chunk-DMWJ4KTW.js";import"./chunk-JSM6PHTX.js";import"./chunk-SFQSLQA6.js";import"./chunk-6V2FR6DP.js";import"./chunk-BUVBTGWO.js";function u(r,o,e){let t=[r.command&&e("dim",`$ ${r.command}`),d(r,e)].filter(Boolean).join(`
`);return`${e(["bold","cyan"],`${o}. ${r.story}`)}

${t.replace(/^(?=.)/gm,"   ")}
`}function d(r,o){return"check"in r?m(r.check,o):"monitor"in r?i(r.monitor,o):"repair"in r?n(r.repair,o):`${o("bold",r.issue.title)}

${r.issue.body}`}export{u as renderDemoStep};
