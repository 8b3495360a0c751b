const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-YFM2ZSEQ.js";import"./chunk-26S35R3A.js";import"./chunk-VV7TEDEW.js";import"./chunk-LWK3RECD.js";import"./chunk-TGODTXHP.js";import"./chunk-4XILBZGC.js";import"./chunk-JSM6PHTX.js";import"./chunk-SFQSLQA6.js";import"./chunk-6V2FR6DP.js";import"./chunk-BUVBTGWO.js";export{a as renderCheck};
