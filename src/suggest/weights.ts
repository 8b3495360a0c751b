// Every weight that drafting and repair go by. docs/internals/repair.md explains the search that adds them up.
// A cost is lower the likelier a person would write the rule, and the longer it should last. A good class costs 1.6.

/** What an element is called by. */
export const NAME = {
  /** `itemprop`, `rel`, a test id. */
  declared: 1,
  id: 1.3,
  class: 1.6,
  twoClasses: 2,
  dataAttribute: 2,
  /** The part of a generated name that a person wrote. */
  stem: 2.3,
  linkTarget: 2.8,
  mainHeading: 1.5,
  /** `h2`, `del`, `time` and their like. */
  tellingTag: 2.6,
  /** A name up to this cost says what the element is. */
  meaningful: 3,
  tag: 3.2,
  layoutClass: 4,
  generated: 5.2,
  withTag: 0.1,
};

export const SELECTOR = {
  ownElement: 1,
  /** Two names together cost this share of their sum, as each makes up for the other. */
  pairShare: 0.6,
  ancestor: 0.3,
  perLevel: 0.1,
  perLevelToBareTag: 0.3,
  path: 3,
  perOnlyChild: 0.2,
  perCountedChild: 0.8,
  /** It also matches other texts, and works only while this one comes first. */
  notUnique: 1,
  perOtherMatch: 0.25,
  /** `:not(del *)`, `:has(.price)`. */
  condition: 1.2,
};

/** What kind of strategy it is, where that is not a CSS selector. */
export const STRATEGY = {
  jsonResponse: 1,
  jsonLd: 1.6,
  microdata: 1.8,
  url: 2,
  label: 2.4,
  embeddedJson: 2.8,
  constant: 3,
  scriptText: 4.5,
  /** It reads nearly any page, but a spec's reader cannot see what it does. */
  auto: 10,
};

export const XPATH = {
  perStep: 0.3,
  cellAsLabel: 0.4,
  textNode: 1,
  wordsAsLabel: 1.5,
  distantLabel: 2,
  perCountedStep: 1.2,
};
export const PATH = {
  perKey: 0.1,
  otherItem: 0.6,
  search: 0.5,
  firstItem: 0.6,
  wildcard: 1,
  loneKey: 1.5,
  laterItem: 8,
};
export const PATTERN = {
  any: 2.2,
  ofAmount: 0.8,
  inLink: 1.5,
  openEnd: 0.3,
  word: 0.2,
  twoWords: 0.5,
  marks: 0.6,
  digitsAlone: 0.9,
};
export const MODIFIER = { scaleOrMap: 0.5, presence: 1.5, perSurroundingCharacter: 1 / 60 };

/** What the place that a strategy reads adds. */
export const PLACE = {
  selectorNamesField: -0.8,
  attribute: 0.3,
  unnamed: 0.8,
  /** Where a product has no SKU, a page may show "N/A", while its data has an id or nothing. */
  shownSku: 1.5,
  /** The page's model takes the value from elsewhere: this is a sticky bar's price, or a card's link to its reviews. */
  copy: 4,
  hidden: 1,
  /** A box around the price with words such as "incl. VAT". On a sale it gains a saving, and a lowest price of 30 days. */
  remark: 1,
  /** `.in-stock` names one state, and misses the others. */
  selectorNamesState: 1,

  /** Meta tags and captions are often shortened or decorated. */
  caption: 1.2,
  /** A constant is verified against the same sign, and outlasts every change of markup. */
  currencySign: 3,
  /** In the site's furniture, or among other products. */
  elsewhere: 4,
  otherRole: 4.5,
  /** For a field that `auto` knows: a position, a generated name, or a label that does not name it. */
  guesswork: 8,
  /** Words that name the field, but are not marked as a label. */
  looseLabel: 1.5,
  /** It gives the right value by chance: a menu's currency, a button's text for the stock, a price without its cents. */
  coincidence: 10,
};

/** What choosing a strategy gains and risks. */
export const CHOICE = {
  readingAll: 12,
  leavingSome: 1.5,
  /** For each changed page: it reads nothing; verification catches its mistake; nothing does, or the record is lost. */
  silentOnChange: 1,
  caughtOnChange: 3,
  wrongOnChange: 6,
  /** Times the share of the records without a known value on which it reads nothing. */
  silentOnUnknown: 2,

  /** The share of known values that may be mistaken, where no strategy reads them all. */
  mistakenShare: 0.2,
  dearestFallback: 5,
  /** For a verified field whose values nobody stated. A generated class stays below it; a pattern in a whole box does not. */
  dearestUnstated: 18,
};

/** For `records.each`, `page.require` and links. */
export const STRUCTURE = {
  speaksOfIt: -1,
  /** It is scoped to the listing's own grid. */
  ownList: -0.9,
  afterToolbar: 3.5,
  dataList: 2.6,
  caption: 3,
  afterCurrentPage: 3.4,
  unspoken: 2,
  dearestMarker: 3,
};

/** The shares of a place's likeness to the old one. They add up to 1. */
export const LIKENESS = { tag: 0.12, names: 0.2, outerNames: 0.08, before: 0.22, after: 0.14, shape: 0.1, path: 0.14 };

/** What speaks for a value on a page that no rule reads any more. */
export const SUPPORT = {
  lastGood: 1,
  /** Times its similarity to the last good value, from `leastSimilar` up; half, where that value is still on the page. */
  nearLastGood: 0.8,
  leastSimilar: 0.5,
  /** For each kind of strategy that read the old pages rightly, and gives it. */
  witness: 0.35,
  mostFromWitnesses: 0.8,
  /** One of them read the very element that the field did. */
  ownWitness: 0.5,
  /** Times the likeness of its place to the old one. */
  likeness: 1.5,
  namedForField: 0.3,
  /** It stands where the old one did: in the page's text, or in the same attribute. */
  sameKindOfPlace: 0.3,
  elsewhere: -0.3,
  /** What a value needs in all, and by how much it must lead any other. */
  enough: 1.1,
  lead: 0.3,
};

export const REPAIR = {
  /** Times a place's likeness to the old one. */
  likeness: -5,
  /** Promoting a fallback leaves the field with one rule fewer. */
  promotion: 5,
  /** A place this alike has taken the old one's part. */
  successor: 0.6,
  /** The share of fallback wins that the monitor, too, lets pass by default. */
  rareFallbacks: 0.15,
  /** A price seldom halves or doubles with nothing on the page to say why. */
  leap: 2,
};

/** The share of class names by which two pages differ, from which they have different layouts. */
export const OTHER_LAYOUT = { forStudy: 0.3, forRepair: 0.5 };
