const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-25OAX74O.js";import"./chunk-WZRU543Y.js";import"./chunk-3SWZO4JU.js";import"./chunk-ZOUDSFMG.js";import"./chunk-6UEOYOCE.js";import"./chunk-IPRBHCH7.js";import"./chunk-7D4CL5VG.js";import"./chunk-BUVBTGWO.js";export{a as renderStatus};
