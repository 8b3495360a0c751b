/** A site's trouble, as both channels are given it. */
export const site = (name, causes, runs = ["1"], more = {}) => ({
  key: `site:${name}`,
  name,
  causes,
  active: causes,
  runs,
  startedAt: "1",
  ...more,
});
