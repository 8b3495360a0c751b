import { corpusBytes } from "../../test/support/corpus.ts";
import { readWithAuto } from "./auto.ts";
import { productPages } from "./shops.ts";

const PEERS = ["Zyte", "Diffbot", "extruct"];
const ATTRIBUTES = ["price", "sku", "OutOfStock"];

/**
 * These pages' labels take a thousands separator for a decimal point: 24,990 pesos, shown as `$24.990`, is labelled 24.99.
 * The list is model-labelled; each page's own JSON-LD has the larger amount.
 */
const LABELLED_IN_THOUSANDS = ["0bf9a333", "0d1c8923", "3f5c52ae", "8cb33a3e", "9f0c6ced", "bddc08f5"];

export function withCorrectedLabels(pages) {
  return pages.map((page) => {
    if (!LABELLED_IN_THOUSANDS.includes(page.id.slice(0, 8))) return page;
    return { ...page, labels: { ...page.labels, price: page.labels.price.map((label) => Math.round(label * 1000)) } };
  });
}

/** Each page of one part, with its labels and `auto`'s answer in the shape of the published ones. */
export function answerProducts(part: "development" | "held out") {
  return productPages(part).map((page) => {
    const { price, sku, availability } = readWithAuto(["products", "html", `${page.id}.html.gz`], page.url);
    const isOut = availability === "out_of_stock" || availability === "discontinued";
    return { ...page, answer: { price, sku, OutOfStock: isOut ? "OutOfStock" : null } };
  });
}

/** A wrong answer is a false positive and, where a label exists, a miss as well. */
export function score(pages, attribute: string) {
  const normal = (value) => (attribute === "price" ? Number(value) : String(value).trim());
  const rows = pages.map(({ url, labels, answer }) => {
    const accepted = labels[attribute] ?? [];
    const given = answer?.[attribute] ?? null;
    return { url, accepted, given, right: given !== null && accepted.some((label) => normal(label) === normal(given)) };
  });
  const right = rows.filter((row) => row.right).length;
  const answered = rows.filter(({ given }) => given !== null).length;
  const labelled = rows.filter(({ accepted }) => accepted.length > 0).length;
  const faults = rows.filter((row) => !row.right && (row.given !== null || row.accepted.length > 0));
  return { precision: right / answered, f1: (2 * right) / (answered + labelled), faults };
}

export function printProducts() {
  const development = answerProducts("development");
  const heldOut = answerProducts("held out");
  const all = [...development, ...heldOut];
  const published = PEERS.map((peer) => [
    peer,
    JSON.parse(corpusBytes("products", "published", `${peer}.json`).toString()),
  ]);
  for (const [title, pages] of Object.entries({ all, development, "held-out": heldOut })) {
    console.log(`products, ${title} shops (${pages.length} pages)`);
    console.log(line("", ["price F1", "precision", "SKU F1", "sold out F1", "price F1*", "precision*"]));
    console.log(line("sitespec auto", figures(pages)));
    for (const [peer, answers] of published) {
      console.log(line(peer, figures(pages.map((page) => ({ ...page, answer: answers[page.id] })))));
    }
  }
  console.log(`  * with ${LABELLED_IN_THOUSANDS.length} labels corrected that read thousands as decimals`);
  for (const { url, accepted, given } of score(all, "price").faults) {
    console.log(`  price ${given ?? "not given"}, labelled ${accepted.join(" or ") || "none"}: ${url.slice(0, 80)}`);
  }
}

function figures(pages) {
  const [price, sku, soldOut] = ATTRIBUTES.map((attribute) => score(pages, attribute));
  const corrected = score(withCorrectedLabels(pages), "price");
  return [price.f1, price.precision, sku.f1, soldOut.f1, corrected.f1, corrected.precision].map((value) =>
    Number.isNaN(value) ? "-" : value.toFixed(3),
  );
}

function line(name: string, cells: string[]) {
  return `  ${name.padEnd(14)}${cells.map((cell) => cell.padStart(13)).join("")}`;
}
