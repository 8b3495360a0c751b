const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-GG5MVXP3.js";import"./chunk-IPRBHCH7.js";import"./chunk-J4H2PJ2F.js";import"./chunk-BUVBTGWO.js";export{b as deliveryLines,a as renderNotify};
