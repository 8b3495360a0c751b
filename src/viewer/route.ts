// All that is on show is in the address: `#/products?q=drill`, `#/site/werkhaus`.
import { useLayoutEffect, useState } from "preact/hooks";

const VIEWS = ["products", "product", "changes", "sites", "site"] as const;
type ViewName = (typeof VIEWS)[number];

export type Params = Record<string, string | undefined>;

export interface Route {
  view: ViewName;
  /** The product's key, or the site's name. */
  name?: string;
  params: Params;
}

const scrolledTo = new Map<string, number>();
history.scrollRestoration = "manual";

export function href(view: ViewName, params: Params = {}, name?: string): string {
  const query = String(new URLSearchParams(Object.entries(params).filter(([, value]) => value) as string[][]));
  return `#/${view}${name === undefined ? "" : `/${encodeURIComponent(name.toWellFormed())}`}${query && `?${query}`}`;
}

export const productHref = (key: string): string => href("product", {}, key);
export const siteHref = (name: string): string => href("site", {}, name);

/** The same view with other filters, from its first page. */
export function hrefWith({ view, name, params }: Route, changed: Params): string {
  return href(view, { ...params, page: undefined, ...changed }, name);
}

export function pageOf({ params }: Route): number {
  return Math.max(1, Number.parseInt(params.page ?? "", 10) || 1);
}

/** It starts from the address and not from what is on show, which follows a moment late. */
export function setParam(param: string, value: string, { isTyped = false } = {}): void {
  const route = parse(location.hash);
  const target = hrefWith(route, { [param]: value });
  scrolledTo.set(target, scrollY);
  // Back leaves a whole search, and not its last letter.
  if (isTyped && value && route.params[param]) location.replace(target);
  else location.assign(target);
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = ({ oldURL }: HashChangeEvent): void => {
      scrolledTo.set(new URL(oldURL).hash, scrollY);
      setHash(location.hash);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return parse(hash);
}

/** The browser would do this on Back, but before the rows have been loaded. */
export function restoreScroll(): void {
  scrollTo(0, scrolledTo.get(location.hash) ?? 0);
}

/** After a link that is then gone or far below, the keyboard goes on from the top of the view. */
export function focusView(): void {
  document.querySelector("main")?.focus({ preventScroll: true });
}

function parse(hash: string): Route {
  const [, view, name, query] = /^#\/([a-z]+)(?:\/([^?]*))?(?:\?(.*))?$/.exec(hash) ?? [];
  return {
    view: VIEWS.find((known) => known === view) ?? "products",
    // Unlike `decodeURIComponent`, this takes a link that was cut in the middle of an escape.
    name: new URLSearchParams(`=${name?.replace(/[+&]/g, encodeURIComponent) ?? ""}`).get("") ?? "",
    params: Object.fromEntries(new URLSearchParams(query)),
  };
}
