const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-TYK2STGT.js";import"./chunk-MPT25WX7.js";import"./chunk-ZPOK7TYD.js";import"./chunk-IZSS5OG2.js";import"./chunk-IPRBHCH7.js";import"./chunk-PTDNZB5D.js";import"./chunk-4XILBZGC.js";import"./chunk-KR3SWHV5.js";import"./chunk-J4H2PJ2F.js";import"./chunk-BUVBTGWO.js";export{a as renderCheck};
