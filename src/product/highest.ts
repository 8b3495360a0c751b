/** The items that share the highest score. A lone item is not scored, since a score may mean parsing the page. */
export function keepHighest<Item>(items: Item[], score: (item: Item) => number): Item[] {
  if (items.length < 2) return items;
  const scores = items.map(score);
  const highest = scores.reduce((a, b) => Math.max(a, b));
  return items.filter((_item, index) => scores[index] === highest);
}
