const require=process.getBuiltinModule("module").createRequire(import.meta.url);
function r({kind:e,accepted:t}){return(e==="regressed"||e==="changed"||e==="disputed")&&!t}export{r as a};
