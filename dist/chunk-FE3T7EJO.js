const require=process.getBuiltinModule("module").createRequire(import.meta.url);
import{setFlagsFromString as o}from"node:v8";function n(){o("--no-allocation-site-pretenuring")}export{n as a};
