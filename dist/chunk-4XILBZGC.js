const require=process.getBuiltinModule("module").createRequire(import.meta.url);
function t({type:e,strategy:r}){return`${e} #${r+1}`}export{t as a};
