// What a state folder and the state branch have in common. Paths are from the top of either, with forward slashes.

/** Holds a folder for each site. */
export const SITES = "sites/";
/** Locks and drafts, which mean nothing on another machine and are never pushed. */
export const LOCAL = ".local";

/** A path's *entry* is its site's folder, or else its name at the top. Two writers' changes are merged entry by entry. */
export function entryOf(path: string): string {
  return path.split("/", path.startsWith(SITES) ? 2 : 1).join("/");
}

/** Undefined for a path that is no site's. */
export function siteAt(path: string): string | undefined {
  return path.startsWith(SITES) ? path.split("/")[1]?.normalize("NFC") : undefined;
}
