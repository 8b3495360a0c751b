const RULE = /\.([\w-]+)::before\s*\{([^}]*)\}/g;

/**
 * What the page's own style sheets put before an element, by class name.
 * @param {import("sitespec").PluginPage} page
 * @returns {Map<string, { content: string, hidden: boolean }>}
 */
export function classStyles(page) {
  const styles = new Map();
  for (const sheet of page.all("style")) {
    for (const [, name, declarations] of sheet.text.matchAll(RULE)) {
      const content = /content:\s*"([^"]*)"/.exec(declarations)?.[1];
      if (content !== undefined) styles.set(name, { content, hidden: /display:\s*none/.test(declarations) });
    }
  }
  return styles;
}
