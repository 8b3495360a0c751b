import type { Page } from "../page/page.ts";

/** The name of the challenge, CAPTCHA or consent wall that this page is, if it is one. */
export function detectWall(_page: Page): string | undefined {
  return undefined;
}
