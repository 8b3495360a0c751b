const require=process.getBuiltinModule("module").createRequire(import.meta.url);
var e=["node:buffer","node:crypto","node:querystring","node:url","node:util","node:zlib"];export{e as a};
