const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{d as o}from"./chunk-JSAW5Z25.js";import{F as t}from"./chunk-D5WFC3OP.js";function i(n){return/:i?contains\(|:checked|:selected/i.test(n)||t(n).some(e=>o.has(e))}function d(n,e){return e!==void 0&&n?.includes(e)===!0&&i(e)}export{i as a,d as b};
