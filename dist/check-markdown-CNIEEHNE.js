const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-HBMMIMUE.js";import"./chunk-XMJK2QAZ.js";import"./chunk-ZPOK7TYD.js";import"./chunk-UV2AGAUM.js";import"./chunk-IPRBHCH7.js";import"./chunk-S4TTFLFB.js";import"./chunk-KR3SWHV5.js";import"./chunk-4WS7J23U.js";import"./chunk-BUVBTGWO.js";export{b as commentFooter,a as renderCheckMarkdown};
