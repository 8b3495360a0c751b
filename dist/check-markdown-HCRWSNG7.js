const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-3UKC3DFU.js";import"./chunk-MPT25WX7.js";import"./chunk-ZPOK7TYD.js";import"./chunk-7RLY2U4I.js";import"./chunk-IPRBHCH7.js";import"./chunk-PTDNZB5D.js";import"./chunk-KR3SWHV5.js";import"./chunk-J4H2PJ2F.js";import"./chunk-BUVBTGWO.js";export{b as commentFooter,a as renderCheckMarkdown};
