// Each control shows a parameter of the address, and changes it.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { compareText } from "../model/text.ts";
import { index } from "./data.ts";
import { focusView, hrefWith, type Route, setParam } from "./route.ts";
import { PAGE_SIZE, type SearchResult } from "./search.ts";
import { count, counted } from "./text.tsx";

export interface ControlOption {
  /** Empty for the default. */
  value: string;
  label: string;
  count?: number;
}

interface ChoiceProps {
  route: Route;
  param: string;
  label: string;
  choices: ControlOption[];
}

export function Search({ route, label }: { route: Route; label: string }) {
  const input = useRef<HTMLInputElement>(null);
  const { q = "" } = route.params;
  // Not a `value` attribute: the address follows a key a moment late, and a render meanwhile would undo that key.
  useLayoutEffect(() => {
    if (input.current && input.current.value !== q) input.current.value = q;
  }, [q]);
  return (
    <input
      ref={input}
      type="search"
      aria-label={label}
      placeholder={label}
      onInput={(event) => setParam("q", event.currentTarget.value, { isTyped: true })}
    />
  );
}

export function Select({ route, param, label, choices }: ChoiceProps) {
  const chosen = route.params[param] ?? "";
  const isKnown = choices.some(({ value }) => value === chosen);
  return (
    <select aria-label={label} value={chosen} onChange={(event) => setParam(param, event.currentTarget.value)}>
      {[...choices, ...(isKnown ? [] : [{ value: chosen, label: chosen }])].map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function SiteSelect({ route }: { route: Route }) {
  const names = index.sites.map(({ name }) => name).sort(compareText);
  const choices = [{ value: "", label: "All sites" }, ...names.map((name) => ({ value: name, label: name }))];
  return <Select route={route} param="site" label="Site" choices={choices} />;
}

/** Choices that have nothing to show are left out. */
export function Chips({ route, param, label, choices }: ChoiceProps) {
  const chosen = route.params[param] ?? "";
  return (
    <nav class="chips" aria-label={label}>
      {choices
        .filter(({ value, count }) => count !== 0 || value === "" || value === chosen)
        .map((choice) => (
          <a
            key={choice.value}
            href={hrefWith(route, { [param]: choice.value })}
            aria-current={choice.value === chosen}
          >
            {choice.label} {choice.count !== undefined && <b>{count(choice.count)}</b>}
          </a>
        ))}
    </nav>
  );
}

interface ResultsProps {
  route: Route;
  found: SearchResult<unknown>;
  noun: string;
  children: ComponentChildren;
}

/** A page of rows, which says how many there are in all. */
export function Results({ route, found: { rows, skipped, total, isPartial }, noun, children }: ResultsProps) {
  const page = skipped / PAGE_SIZE + 1;
  const shown = rows.length < total ? `${count(skipped + 1)}–${count(skipped + rows.length)} of ` : "";
  const link = (to: number, label: string) => (
    <a href={hrefWith(route, { page: to > 1 ? String(to) : undefined })} onClick={focusView}>
      {label}
    </a>
  );
  return (
    <>
      {rows.length > 0 && <div class="card">{children}</div>}
      <div class={rows.length > 0 ? "pager" : "pager card empty"}>
        <span role="status">
          {total === 0 ? `No ${noun}s found` : `${shown}${isPartial ? "at least " : ""}${counted(total, noun)}`}
        </span>
        {page > 1 && link(page - 1, "Previous")}
        {skipped + rows.length < total && link(page + 1, "Next")}
      </div>
    </>
  );
}

/** The view's heading. It names the browser's tab too, so that Back's menu tells views apart. */
export function Title({ children }: { children: string }) {
  useLayoutEffect(() => {
    document.title = `${children} · sitespec`;
  }, [children]);
  return <h1>{children}</h1>;
}
