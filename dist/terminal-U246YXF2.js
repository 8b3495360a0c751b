const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a}from"./chunk-S3XAAT3V.js";import"./chunk-ZB7TH6LW.js";import"./chunk-V6A5GQLS.js";import"./chunk-ZOUDSFMG.js";import"./chunk-Z6VRXQDC.js";import"./chunk-IPRBHCH7.js";import"./chunk-4WS7J23U.js";import"./chunk-BUVBTGWO.js";export{a as renderStatus};
