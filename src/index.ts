export { SitespecError } from "./model/diagnostic.ts";
