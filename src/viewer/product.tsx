import { useState } from "preact/hooks";
import { groupBy } from "../model/collections.ts";
import { bucketOf, type OfferDetails, type ProductDetails, partNames, unpackPoints } from "../model/status-page.ts";
import { formatAge, formatTime } from "../report/words.ts";
import { Title } from "./controls.tsx";
import { index, loadPart } from "./data.ts";
import { History } from "./history.tsx";
import { Loaded } from "./loaded.tsx";
import { href, type Route, siteHref } from "./route.ts";
import { Message, Money, OutsideLink, Price, Share, Standing, signed, spaced } from "./text.tsx";
import { Unreadable } from "./unreadable.tsx";

/** More lines than these cannot be told apart. */
const FIRST_LINES = 8;

export function ProductView({ route }: { route: Route }) {
  const { name: key = "" } = route;
  const load = async (): Promise<ProductDetails | undefined> =>
    (await loadPart<ProductDetails[]>(partNames.bucket(bucketOf(key, index.buckets)))).find((one) => one.key === key);
  return (
    <Loaded asked={key} load={load}>
      {(product) =>
        product ? (
          <Details product={product} route={route} />
        ) : (
          <>
            <Title>No such product</Title>
            <p>
              This page has no <code>{key}</code>. <a href={href("products")}>Search all products</a>.
            </p>
          </>
        )
      }
    </Loaded>
  );
}

function Details({ product: { name, code, columns, own, offers }, route }: { product: ProductDetails; route: Route }) {
  const byCurrency = [...groupBy(offers.filter(hasPrices), ({ currency }) => currency)];
  const [drawn, setDrawn] = useState(() => byCurrency.flatMap(([, some]) => some.slice(0, FIRST_LINES)));
  const toggle = (offer: OfferDetails): void =>
    setDrawn(drawn.includes(offer) ? drawn.filter((other) => other !== offer) : [...drawn, offer]);
  const facts = Object.entries(columns).filter(([, value]) => value !== name);
  const isNamedOnce = (offer: OfferDetails): boolean => offers.filter(({ site }) => site === offer.site).length === 1;
  const labelOf = (offer: OfferDetails): string =>
    isNamedOnce(offer) ? offer.retailer : `${offer.retailer} ${offer.id}`;
  const hasGaps = offers.some(({ gap }) => gap);
  return (
    <>
      <Title>{name}</Title>
      <Unreadable what="prices" />
      <dl class="facts">
        {(facts.length === 0 && code ? [["Code", code]] : facts).map(([column, value]) => (
          <div key={column}>
            <dt>{column}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {byCurrency.map(([currency, some]) => (
        <History
          key={currency}
          route={route}
          currency={currency}
          lines={some.flatMap((offer, color) =>
            drawn.includes(offer) ? { label: labelOf(offer), color, points: unpackPoints(offer.history) } : [],
          )}
          undrawn={some.filter((offer) => !drawn.includes(offer)).length}
          own={own.filter((amount) =>
            currency === null ? own.length === 1 && byCurrency.length === 1 : amount.currency === currency,
          )}
        />
      ))}
      <h2>Retailers</h2>
      <div class="card">
        <table class="retailers">
          <thead>
            <tr>
              <th>Retailer</th>
              <th class="number">Price</th>
              {hasGaps && <th class="number">Gap to our price</th>}
              <th>Status</th>
              <th>Last read</th>
              <th>Chart</th>
            </tr>
          </thead>
          <tbody>
            {offers.map((offer, place) => (
              <tr key={place} class={offer.isCheapest && "cheapest"}>
                <OfferCells offer={offer} hasGaps={hasGaps} />
                <td data-label={hasPrices(offer) ? "Chart" : undefined}>
                  {hasPrices(offer) && (
                    <input
                      type="checkbox"
                      aria-label={`Chart ${labelOf(offer)}`}
                      checked={drawn.includes(offer)}
                      onChange={() => toggle(offer)}
                    />
                  )}
                  {offer.history === null && <small>its history cannot be read</small>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function hasPrices({ history }: OfferDetails): boolean {
  return unpackPoints(history).some(([, price]) => price !== null);
}

function OfferCells({ offer, hasGaps }: { offer: OfferDetails; hasGaps: boolean }) {
  const { site, retailer, id, url, name, status, stock, isCheapest, listPrice, heldPrice, gap, reason, seenAt } = offer;
  const isToldByStanding = status === "seen" && !isCheapest && stock !== "in_stock";
  return (
    <>
      <th scope="row">
        {site ? <a href={siteHref(site)}>{retailer}</a> : retailer}
        <small>
          <OutsideLink url={url}>{name ?? url}</OutsideLink>
          {id !== url && ` · ${id}`}
        </small>
      </th>
      <td class="number" data-label="Price">
        <Price offer={offer} />
        {status === "seen" && listPrice && <small>list price {listPrice}</small>}
      </td>
      {hasGaps && (
        <td class="number" data-label={gap && "Gap"}>
          {gap && <Share share={gap.share} />}
          {gap && gap.share !== 0 && (
            <small>
              <Money price={signed(gap.amount)} currency={offer.currency} />
            </small>
          )}
        </td>
      )}
      <td class="wide">
        <Standing offer={offer} /> {status === "seen" && stock && !isToldByStanding && spaced(stock)}
        {heldPrice && `the page shows ${heldPrice}`}
        {reason && (
          <small>
            <Message text={reason} />
          </small>
        )}
      </td>
      <td class="when" data-label={seenAt ? "Last read" : undefined}>
        {seenAt && formatTime(seenAt)}
        {seenAt && status !== "seen" && <small>{formatAge(seenAt, index.at)} earlier</small>}
      </td>
    </>
  );
}
