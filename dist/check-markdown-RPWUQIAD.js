const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-3G4W4STV.js";import"./chunk-43WAKIKJ.js";import"./chunk-ZPOK7TYD.js";import"./chunk-JB3IYKWD.js";import"./chunk-IPRBHCH7.js";import"./chunk-Q3LOGK6F.js";import"./chunk-KR3SWHV5.js";import"./chunk-7D4CL5VG.js";import"./chunk-BUVBTGWO.js";export{b as commentFooter,a as renderCheckMarkdown};
