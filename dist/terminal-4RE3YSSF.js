const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-XABHCXOB.js";import"./chunk-LIJDX6NL.js";import"./chunk-SUGBO2DQ.js";import"./chunk-ZOUDSFMG.js";import"./chunk-WS6CXWMI.js";import"./chunk-IPRBHCH7.js";import"./chunk-NG4QO3EY.js";import"./chunk-BUVBTGWO.js";export{a as renderStatus};
