// Which variant the page's URL, or its form, selects.
import type { Element } from "domhandler";
import { elementText } from "../../page/element-text.ts";
import { compileSelector } from "../../page/selector.ts";
import { keepHighest } from "../highest.ts";
import { ancestry } from "../names.ts";
import { addressesOf, pathOf, wordsOf } from "../page-identity.ts";
import type { ProductView } from "../view.ts";
import type { Offer } from "./offer.ts";

type Setting = [name: string, value: string];

const CONTROLS = compileSelector('option[selected], input[checked], input[name="id"], input[name*="variant"]');
/** A shorter code could equal a page number or a quantity by chance. */
const MIN_CODE_LENGTH = 3;
const VARIANT_KEY = /^id$|^varia/i;
const MAX_CONTROLS = 200;

export function selectedByUrl(offers: Offer[], { page }: ProductView): Offer[] {
  const [address] = addressesOf(page);
  if (!address) return offers;
  const settings = settingsOf(address);
  const segments = address.pathname.split("/").map((segment): Setting => ["", segment.replace(/\.html?$/, "")]);
  const isElsewhere = ({ urls }: Offer): boolean =>
    urls.length > 0 && urls.every((url) => pathOf(URL.parse(url, address.href) ?? address) !== pathOf(address));
  return keepHighest(
    offers,
    (offer) => agreement(offer, [...settings, ...segments], address) - Number(isElsewhere(offer)),
  );
}

export function selectedByControls(offers: Offer[], { page }: ProductView): Offer[] {
  if (offers.every(({ urls, codes, options }) => urls.length + codes.length + Object.keys(options).length === 0))
    return offers;
  const settings = page.memo("selected controls", () =>
    page.all(CONTROLS).slice(0, MAX_CONTROLS).flatMap(settingsOfControl),
  );
  return keepHighest(offers, (offer) => agreement(offer, settings, addressesOf(page)[0], true));
}

/** How many of the settings name this offer, less those that name another value of one of its options. */
function agreement(
  { urls, codes, options }: Offer,
  settings: Setting[],
  base: URL | undefined,
  anyName = false,
): number {
  const linked = urls.flatMap((url) => {
    const parsed = URL.parse(url, base?.href ?? "https://page.invalid/");
    return parsed ? settingsOf(parsed) : [];
  });
  const ownCodes = [...codes, ...(anyName ? linked.map(([, value]) => value) : [])]
    .filter((code) => code.length >= MIN_CODE_LENGTH)
    .map((code) => code.toLowerCase());
  const isSame = (a: string, b: string): boolean => a === b || (anyName && VARIANT_KEY.test(a) && VARIANT_KEY.test(b));
  const isLinked = linked.filter(([name, value]) =>
    settings.some((one) => isSame(one[0], name) && one[1] === value),
  ).length;
  const isCoded = settings.some(([, value]) => ownCodes.includes(value.toLowerCase()));
  const byOption = Object.entries(options).map(([option, own]) => {
    const values = settings.filter(([name]) => namesOption(name, option)).map(([, value]) => wordsOf(value));
    if (values.length === 0) return 0;
    // An empty option stands for any value.
    return own === "" || values.includes(wordsOf(own)) ? 1 : -1;
  });
  return isLinked + 2 * Number(isCoded) + byOption.reduce((sum: number, score) => sum + score, 0);
}

function namesOption(name: string, option: string): boolean {
  const spelled = (text: string): string => ` ${wordsOf(text).replace("colour", "color")} `;
  return name !== "" && spelled(name).includes(spelled(option));
}

/** The query, and a fragment such as `#size=m` or `#40412`. */
function settingsOf({ searchParams, hash }: URL): Setting[] {
  const fragment = hash.slice(1);
  const inFragment: Setting[] = fragment.includes("=")
    ? [...new URLSearchParams(fragment)]
    : fragment
      ? [["#", fragment]]
      : [];
  return [...searchParams, ...inFragment].filter(([name, value]) => value !== "" && !name.startsWith("utm_"));
}

function settingsOfControl(control: Element): Setting[] {
  const isOption = control.name === "option";
  const field = isOption ? ancestry(control, 3).find(({ name }) => name === "select") : control;
  const name = field?.attribs.name ?? field?.attribs.id ?? "";
  const isUnchecked = /^(radio|checkbox)$/.test(control.attribs.type ?? "") && control.attribs.checked === undefined;
  if (isUnchecked || control.attribs.value === "") return [];
  const values = [control.attribs.value, isOption ? elementText(control).trim() : undefined];
  return values.flatMap((value): Setting[] => (value ? [[name, value]] : []));
}
