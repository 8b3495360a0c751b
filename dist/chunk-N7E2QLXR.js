const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{createRequire as e}from"node:module";import{dirname as i,join as t}from"node:path";function a(r){return t(i(e(import.meta.url).resolve("sitespec/package.json")),r)}export{a};
