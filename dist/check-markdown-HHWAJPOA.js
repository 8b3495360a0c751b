const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-LTQAU4RH.js";import"./chunk-UWH5YOTV.js";import"./chunk-ZPOK7TYD.js";import"./chunk-3MXBFO5G.js";import"./chunk-IPRBHCH7.js";import"./chunk-47MI3UQL.js";import"./chunk-KR3SWHV5.js";import"./chunk-FP6OXMWX.js";import"./chunk-BUVBTGWO.js";export{b as commentFooter,a as renderCheckMarkdown};
