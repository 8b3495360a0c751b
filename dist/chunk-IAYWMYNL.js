const require=process.getBuiltinModule("module").createRequire(import.meta.url);
var t={pageBytes:10485760,pageDepth:512,pageElements:2e5,pageParts:2e6,tagAttributes:1e4,pageMilliseconds:1e4,specBytes:1048576},e=class extends Error{name="OverLimitError"},a=`the page is larger than the limit of ${t.pageBytes/1048576} MB`;export{t as a,e as b,a as c};
