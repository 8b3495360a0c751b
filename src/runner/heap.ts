import { setFlagsFromString } from "node:v8";

/**
 * Turns off V8's pretenuring. A page's nodes survive collections while the page is read, so V8 starts to allocate such
 * nodes in its old generation. There they keep finished trees alive, which costs a fifth of a run's time. The flag
 * affects the whole process, so the command and the Action set it, and the library does not.
 */
export function keepPagesYoung(): void {
  setFlagsFromString("--no-allocation-site-pretenuring");
}
