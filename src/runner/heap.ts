import { setFlagsFromString } from "node:v8";

/**
 * V8 sees the nodes of the page that is being read survive a collection, and from then on makes such objects in its old
 * generation. Each of those keeps its whole tree alive, which costs a fifth of the time of a run. The setting holds for
 * the whole process, so the command and the Action make it, and the library does not.
 */
export function keepPagesYoung(): void {
  setFlagsFromString("--no-allocation-site-pretenuring");
}
