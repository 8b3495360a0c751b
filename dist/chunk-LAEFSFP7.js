const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{a as t}from"./chunk-HZAOHPN7.js";function s(o,i,{env:n}){return t(o,["-c","fetch.negotiationAlgorithm=noop","fetch",...["--quiet","--no-tags","--no-write-fetch-head","--no-recurse-submodules","--filter=blob:none"],"--stdin","origin"],{env:n,input:`${[...i].join(`
`)}
`})}export{s as a};
