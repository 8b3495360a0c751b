const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-T4RAGWE7.js";import"./chunk-HWV736W5.js";import"./chunk-ZPOK7TYD.js";import"./chunk-KNHJ6ZLZ.js";import"./chunk-IPRBHCH7.js";import"./chunk-VEFW5VKB.js";import"./chunk-KR3SWHV5.js";import"./chunk-NG4QO3EY.js";import"./chunk-BUVBTGWO.js";export{b as commentFooter,a as renderCheckMarkdown};
