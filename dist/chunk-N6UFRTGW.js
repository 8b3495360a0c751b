const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a as m}from"./chunk-43XDGI3N.js";import{t as p}from"./chunk-S3MEPLTN.js";import{d as s}from"./chunk-J4H2PJ2F.js";import{posix as u}from"node:path";var g="gone-urls.txt",a="# `sitespec capture` found these pages gone, so they do not count toward the fixture minimum.\n";function f(t,o){return u.join(t.fixtureFolder(o),g)}function c(t,o){let r=(p(t.tree,f(t,o))??"").split(`
`).map(e=>e.trim());return new Set(r.filter(e=>e!==""&&!e.startsWith("#")).map(m))}function R(t,o,r){let e=c(t,o);if(r.length===e.size&&r.every(n=>e.has(n)))return;let i=f(t,o);return t.tree.write(i,a+r.toSorted(s).map(n=>`${n}
`).join("")),i}export{g as a,c as b,R as c};
