const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a,b}from"./chunk-EM3LW2RY.js";import"./chunk-IPRBHCH7.js";import"./chunk-NG4QO3EY.js";import"./chunk-BUVBTGWO.js";export{b as deliveryLines,a as renderNotify};
