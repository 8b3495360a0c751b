const require=process.getBuiltinModule("module").createRequire(import.meta.url);
var e=["broken","blocked","stale","drifting","never_run","healthy"];export{e as a};
