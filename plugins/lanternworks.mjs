// Lanternworks writes no digit of a price in its markup. Each character is an empty element, whose class the page's
// style sheet fills in. The classes change with every page, and hidden decoys stand among them.
import { classStyles } from "./lib/class-styles.mjs";

/** @type {import("sitespec").ExtractHook} */
export function extract(page) {
  const styles = classStyles(page);
  const displayed = (selector) => {
    const glyphs = page.all(`${selector} > i`).map(({ attributes }) => {
      const style = styles.get(attributes.class);
      // Skipping a character would turn 149,00 into 19,00.
      if (!style) throw new Error(`no style rule for the class ${attributes.class}`);
      return style.hidden ? "" : style.content;
    });
    return glyphs.join("") || null;
  };
  return [{ price: displayed(".buy .now"), list_price: displayed(".buy .was") }];
}
