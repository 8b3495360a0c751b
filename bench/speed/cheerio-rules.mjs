// The benchmark's rules on plain cheerio. parsel_peer.py is the same in Python.

/** For each set of rules, the page's records. A strategy that two sets share runs once. */
export function readWithCheerio($, html, ruleSets) {
  const answers = new Map();
  const answer = (scope, index, strategy) => {
    const key = `${index} ${JSON.stringify(strategy)}`;
    if (!answers.has(key)) answers.set(key, STRATEGIES[strategy.type]({ $, html, scope }, strategy)?.trim());
    return answers.get(key);
  };
  const read = (scope, index, { strategies }) =>
    strategies.reduce((text, strategy) => text || answer(scope, index, strategy), undefined) || null;
  return ruleSets.map(({ records, fields }) =>
    (records
      ? $(records.each)
          .toArray()
          .map((element) => $(element))
      : [$.root()]
    ).map((scope, index) =>
      Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, read(scope, index, field)])),
    ),
  );
}

const STRATEGIES = {
  css({ scope }, { selector, attribute }) {
    const element = scope.find(selector).first();
    return attribute ? element.attr(attribute) : element.text();
  },
  "regex-json": ({ html }, { pattern }) => new RegExp(pattern).exec(html)?.[1],
  "ld+json"({ $ }, { path }) {
    const product = $('script[type="application/ld+json"]')
      .toArray()
      .flatMap((script) => parseJson($(script).text()))
      .flatMap((node) => node?.["@graph"] ?? node)
      .find((node) => node?.["@type"] === "Product");
    return path
      .split(".")
      .reduce((node, key) => [node?.[key]].flat()[0], product)
      ?.toString();
  },
};

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return [];
  }
}
