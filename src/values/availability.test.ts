import { describe, expect, it } from "vitest";
import { availability } from "./availability.ts";
import { boolean } from "./boolean.ts";

const TEXTS = {
  in_stock: `https://schema.org/InStock | http://schema.org/LimitedAvailability | IN_STOCK | In stock (22 available) | 10 in stock
    Only 3 left in stock - order soon. | Available | Availability: In Stock | Add to cart | In stock, no delivery fee
    Auf Lager. | Sofort lieferbar | Verfügbar | En stock | Disponible | Disponível | Op voorraad | På lager | Dostępny
    Skladem > 5 ks | В наличии | 在庫あり | 有货 | In stock? Yes | In stock: 10 | Back in stock! | In stock (can be backordered) | Plus de 10 en stock | In stock at 3 stores
    Only 10 left | 3 left | Only one left | Stock: 5 | ● Available | Available to order | Ab Lager lieferbar | 10 pcs in stock
    In stock and will ship today | In stock for next day delivery | 0 reviews In stock | In stock. Delivery unavailable`,
  out_of_stock: `OutOfStock | schema:SoldOut | Sold out | Not in stock | Currently unavailable. | No longer available | 0 in stock
    In stock: 0 | In stock? No | This item isn't available | Not currently in stock | Sold out – notify me when back in stock
    Nicht lieferbar | Derzeit nicht verfügbar | Nicht mehr auf Lager | Ausverkauft | Rupture de stock | Indisponible
    N’est plus disponible | Pas en stock | No disponible | Non disponibile | Não disponível | Niet op voorraad | Ej i lager
    Slut i lager | Ikke på lager | Ei varastossa | Niedostępny | Brak w magazynie | Není skladem | Stokta yok | Нет в наличии
    Немає в наявності | 在庫ありません | 没有货 | 품절 | غير متوفر | Nu este in stoc | Not-in-stock | Only 0 left
    Plus en stock | Slut på lager | Stokta kalmadı | Отсутствует на складе | Sold outNotify me | Stock: 0
    0 pcs in stock | 0 Stück verfügbar | 0 szt. w magazynie | 0 remaining | In stock - no | In stock: ✗ | Plus de produits en stock
    Free delivery Out of stock`,
  preorder:
    "PreOrder | https://schema.org/PreSale | Available for pre-order | Jetzt vorbestellen | Précommande | Предзаказ",
  backorder: "BackOrder | Available on backorder | Out of stock, on back order | Sur commande | Под заказ",
  discontinued: "Discontinued | Discontinued and out of stock | Descatalogado | Снят с производства",
  ambiguous:
    "In stock Out of stock | Sold out online, in stock at 3 stores | Auf Lager / Nicht auf Lager | In stock. Pre-order",
  unreadable: `true | 5 | Available in 3 colours | Available from 3 March | Notify me when in stock | Back in stock soon | Almost sold out
    Not sold out | In stock? | Bald wieder auf Lager | Lieferbar ab März | Bientôt disponible | Made in Stockholm
    Back in stock on 3 March | In stock in 2 weeks | We do not have this item in stock | Out of stock: false | Backorders allowed
    Image not available | Ob der Artikel wieder vorrätig sein wird, ist offen | Usually in stock | Back in stock next week
    In stock on Friday | In stock: 12 March | Auf Lager am 12.03.2026 | De retour en stock le 3 mai | Åter i lager 2026-03-04
    Skladem do 14 dnů | Forventes på lager | Back in stock notification | Similar items in stock | In stock only
    Some sizes sold out | Price unavailable | Not available for collection | Offer ends in 02:10 left`,
};

describe.each(Object.entries(TEXTS))("%s", (expected, texts) => {
  it.each(texts.split(/ \| |\n +/))("%s", (text) => {
    const reading = availability.read(text, {});
    expect(reading.value ?? reading.status).toBe(expected);
  });
});

it("reads yes and no as booleans, and nothing else", () => {
  const texts = ["TRUE", " Ja ", "1", "https://schema.org/False", "non", "0", "maybe", "", "2"];
  const values = texts.map((text) => boolean.read(text, {}).value);
  expect(values).toEqual([true, true, true, false, false, false, undefined, undefined, undefined]);
});
