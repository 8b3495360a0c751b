const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-GDYPCFQD.js";import"./chunk-BO6OK75R.js";import"./chunk-TH6ZLP7V.js";import"./chunk-ZOUDSFMG.js";import"./chunk-N5LWAVXV.js";import"./chunk-IPRBHCH7.js";import"./chunk-FP6OXMWX.js";import"./chunk-BUVBTGWO.js";export{a as renderStatus};
