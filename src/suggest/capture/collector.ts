import { layoutDistance, type Traits, traitsOf, variedSample } from "../../crawl/variety.ts";
import { canonicalJson, sha256 } from "../../model/canonical.ts";
import type { SkippedPage } from "../../model/capture.ts";
import type { Outcome, PageInput, PageResult } from "../../model/page.ts";
import { quote } from "../../model/text.ts";
import { Page } from "../../page/page.ts";
import { redactPage } from "../../page/redact.ts";
import { readOptionsOf } from "../../spec/expected-format.ts";
import type { Spec } from "../../spec/spec.ts";
import type { ExamplePage, PageReader } from "../example.ts";

export interface Collected {
  /** Redacted. */
  page: PageInput;
  result: PageResult;
  traits: Traits;
  redacted: number;
}

interface Known {
  name: string;
  digest: string;
  url?: string;
  findings: string;
  traits: Traits;
}

const UNFIT_OUTCOMES: Outcome[] = ["denied", "cut_short", "over_limit"];
const SAME_LAYOUT = 0.05;

/** Gathers the pages that are fit to become fixtures: no wall, no duplicate, and redacted without harm. */
export class Collector {
  readonly pages: Collected[] = [];
  readonly skipped: SkippedPage[] = [];
  readonly #spec: Spec;
  readonly #read: PageReader;
  readonly #fixtures: Known[] = [];
  readonly #added: Known[] = [];

  constructor(spec: Spec, read: PageReader) {
    this.#spec = spec;
    this.#read = read;
  }

  /** Learns of a page that is a fixture already, so that it is not archived twice. */
  async know(name: string, { page, expected }: ExamplePage): Promise<void> {
    const result = await this.#read(this.#spec, page, readOptionsOf(expected));
    if (result.outcome !== "over_limit") this.#fixtures.push(this.#describe(name, page, result));
  }

  /** The URLs of the fixtures. */
  get knownUrls(): Set<string | undefined> {
    return new Set(this.#fixtures.map(({ url }) => url));
  }

  /** So many of the pages, as unlike each other and the fixtures as can be. */
  sample(count: number): Collected[] {
    return variedSample(
      this.pages,
      count,
      this.#fixtures.map(({ traits }) => traits),
    );
  }

  async add(original: PageInput, listing: boolean): Promise<void> {
    const url = original.url ?? original.source;
    const unredacted = new Page(original);
    const result = await this.#read(this.#spec, unredacted, { listing });
    const skip = (category: SkippedPage["category"], message: string): void =>
      void this.skipped.push({ url, category, message });
    if (UNFIT_OUTCOMES.includes(result.outcome)) return skip(result.outcome, result.reason ?? "");

    const { bytes, count } = redactPage(original.bytes);
    const page = count > 0 ? new Page({ ...original, bytes }) : unredacted;
    if (count > 0 && findingsOf(await this.#read(this.#spec, page, { listing })) !== findingsOf(result)) {
      return skip(
        "redaction_changes_values",
        "the spec reads a string that is shaped like a key or token; narrow that strategy with `pattern` or `drop_params`",
      );
    }
    const described = this.#describe(url, page, result);
    const twin = [...this.#fixtures, ...this.#added].find((known) => isSamePage(known, described));
    if (twin) return skip("duplicate", `it is the same as ${quote(twin.name)}`);
    this.#added.push(described);
    this.pages.push({ page: page.input, result, traits: described.traits, redacted: count });
  }

  #describe(name: string, page: Page, result: PageResult): Known {
    // Each class name is a slice of the page's text, and would keep all of it in memory unless copied.
    const traits = structuredClone(traitsOf(this.#spec, page, result));
    return { name, digest: sha256(page.input.bytes), url: page.input.url, findings: findingsOf(result), traits };
  }
}

/** Live pages differ in timestamps and nonces on every fetch, so equal bytes are not the only kind of duplicate. */
function isSamePage(a: Known, b: Known): boolean {
  return (
    a.digest === b.digest ||
    (a.url === b.url && a.findings === b.findings && layoutDistance(a.traits.layout, b.traits.layout) < SAME_LAYOUT)
  );
}

function findingsOf({ outcome, records, follow, next }: PageResult): string {
  const read = records.map(({ valid, data, provenance }) => [
    valid,
    data,
    Object.values(provenance).map(({ strategy }) => strategy),
  ]);
  return canonicalJson([outcome, read, follow, next]);
}
