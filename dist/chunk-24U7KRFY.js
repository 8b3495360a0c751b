const require=process.getBuiltinModule("module").createRequire(import.meta.url);
var t=/^(user-agent|host|accept-encoding|content-length|transfer-encoding|connection|keep-alive|upgrade|expect|te|proxy-.*|sec-ch-ua.*)$/i;function r(e){return t.test(e)}export{r as a};
