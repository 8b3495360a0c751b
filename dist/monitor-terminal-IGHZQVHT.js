const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-ANILARMF.js";import"./chunk-GG5MVXP3.js";import"./chunk-IZSS5OG2.js";import"./chunk-IPRBHCH7.js";import"./chunk-KR3SWHV5.js";import"./chunk-J4H2PJ2F.js";import"./chunk-BUVBTGWO.js";export{b as describeHeld,a as renderMonitor};
