const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-TYQX5NBO.js";import"./chunk-YE722COJ.js";import"./chunk-MJ66TUOG.js";import"./chunk-ZOUDSFMG.js";import"./chunk-IZSS5OG2.js";import"./chunk-IPRBHCH7.js";import"./chunk-J4H2PJ2F.js";import"./chunk-BUVBTGWO.js";export{a as renderStatus};
