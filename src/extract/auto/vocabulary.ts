// What shops write around a price or a product code, in the main languages of commerce.

/** Comma-separated regular expressions, each from the start of a word. One that must end with the word has `\b`. */
function phrases(list: string, before = "", after = ""): RegExp {
  const choices = list.trim().split(/,\s+/).join("|").replaceAll("\\b", "(?![a-zà-žа-я])");
  return new RegExp(`${before}(?<![a-zà-žа-я])(?:${choices})${after}`, "i");
}

export const PRICE_LABEL = phrases(String.raw`
  price, now\b, only\b, preis, jetzt, nur\b, prix, precio, ahora, prezzo, preço, por\b, prijs, pris\b, hinta, cena, cijena,
  preț, pret\b, fiyat, цена, ціна, τιμή, מחיר, السعر, harga, giá, 価格, 价格, 售价, 판매가`);

export const FORMER_PRICE = phrases(String.raw`
  was\b, rrp, r\.r\.p, msrp, m\.?r\.?p\b, srp\b, list\b, old price, previous, before\b, compared? (at|to), orig, recommended, suggested, typical, empfohlen, uvp, statt\b, vorher,
  bisher, ehem, ursprünglich, unverb, avant\b, au lieu, ancien, prix (conseillé|public|barré|initial|de référence), antes\b,
  pvpr?\b, precio (anterior|recomendado|de lista), anziché, invece, listino, prezzo (consigliato|precedente), adviesprijs,
  van\b, tidigare, ord\., původní, pôvodná, stara cena, старая, 定価, 参考価格, 原价, 정가`);

/** The price to pay, unless a lower one stands beside it. */
export const USUAL_PRICE = phrases(
  String.raw`reg\b, regul, régul, retail, normal, standard, habitual, de\b, běžná, bežná, 通常`,
);

export const WITHOUT_TAX = phrases(String.raw`
  (ex|exc|excl|excluding|without|plus)\.? (of )?(vat|tax|gst|btw|moms), (exkl|zzgl|ohne)\.? (\d+ ?% )?(mwst|ust|moms), netto?\b,
  ht\b, hors tax, (sin|sem|senza|más) iva, \+ ?(iva|vat|kdv), iva (excl|escl|no incl), bez (dph|pdv|vat), без (ндс|пдв),
  fără tva, 税抜, 税別`);

/** Before an amount that is not the price of the product. */
export const OTHER_AMOUNT_BEFORE = phrases(String.raw`
  sav(e|ings?)\b, shipping, deliver, postage, orders?\b, over\b, above\b, under\b, spend, up to, total, subtotal, cart\b,
  basket, coupon, voucher, gift, deposit, fees?\b, as low as, payments?\b, pay (in|over|from), instal, financ, credit, earn, rebate, cashback,
  used\b, refurb, or more, \d for\b, members?\b, unit price, tax:, estimate, worth, lowest, niedrigst, plus bas, più basso, más bajo, najniższa, spar(en|e|st)\b, ersparnis, versand, lieferung, warenkorb,
  bestellwert, grundpreis, pfand, raten?\b, monatl, durchschnittlich, gebraucht, économi, livraison, frais, panier, dont\b, éco-?part, soit\b,
  ahorr, envío, cuotas?\b, meses, risparmi, spedizion, consegna, economi, frete, parcel, \d+ ?x\b, bespaar, verzend, korting,
  frakt, dostaw, doprav, ušetří, oszczędz, ušteda, popust, доставк, скидк, экономия, выгода, рассроч, кредит, бонус, משלוח, 送料`);

/** A badge that says nothing of the amount after it. */
export const FREE_SHIPPING = phrases(
  String.raw`(free|gratis|kostenloser?|бесплатная) \S+, \S+ (gratis|grátis|gratuit[aeo]?), versandkostenfrei, wish ?list`,
  "",
  String.raw`[\s!]*[^\s\d]{0,3}\s*$`,
);

/** Directly after such an amount. */
export const OTHER_AMOUNT_AFTER = phrases(
  String.raw`
  (/|per|pro|par|por|al|a|je|za|за|в) ?(\d+ ?)?(mo|month|monat|mois|mes|mese|maand|мес|месяц|wk|week|year|yr|[mk]?g|[mc]?l|lit(er|re|ro)|oz|ounce|fl|lb|count|кг|л)\b,
  mtl\b, monthly, in total, off\b, shipping, delivery, postage, discount, savings?\b, cashback, coupon, gift, or more, rabatt, sparen,
  gespart, versand, pfand, de (réduction|remise|descuento|livraison|envío), d'(achat|éco), di (sconto|spedizione), korting, x ?\d`,
  String.raw`^[\s*(]*`,
);

export const BUY_BUTTON = phrases(
  String.raw`
  add to (my |shopping )?(cart|bag|basket|trolley), buy( it)? now, in den (warenkorb|einkaufswagen), (jetzt )?kaufen,
  ajouter au panier, (añadir|agregar) (al?|a la) (carr|cesta|bolsa), comprar\b, aggiungi al carrello, acquista,
  adicionar ao, in (mijn )?winkel, (lägg|legg|læg) i\b, (dodaj |přidat |vložit |pridať )?do (koszyka|košíku|košíka),
  (dodaj )?u košaricu, sepete ekle, (добавить )?в корзину, купить, купити, הוסף לסל, カートに, 加入购物车, 장바구니`,
  "^",
);

const LABEL_END = String.raw`\.?\s*(?:[:#：№]+\s*|\s|$)`;

export const SKU_LABEL = phrases(
  String.raw`
  sku( id| code| number| ?#)?, (item|product|article|art|stock|catalog(ue)?|cat|web|style|ad|listing|post)\.?[ -]?(no|nr|number|code|id|(?=#)),
  ref(erence|erencia|erência)?, réf(érence)?, (artikel|produkt|bestell|vare)[ -]?(nummer|nr|code), code (produit|article),
  c[oó]d(igo|ice)?( (de |del |do )?(producto|produto|prodotto|articolo))?, k[oó]d( (produktu|zboží|tovaru|towaru))?, šifra,
  (ürün|stok) kodu, артикул, код( товара| товару)?, арт, מק"ט, 商品番号, 商品コード, 货号`,
  "^",
  LABEL_END,
);

export const GTIN_LABEL = phrases(
  "(gtin|ean|upc|isbn)(-?1[234])?( ?/ ?(gtin|ean|upc))?( code| kód)?, barcode, штрих-?код",
  "^",
  LABEL_END,
);

export const BRAND_LABEL = phrases(
  "brand( name)?, manufacturer, marke, hersteller, marque, marca, merk, marka, značka, výrobc[ae], бренд, производитель, ブランド",
  "^",
  String.raw`\s*(?:[:：]\s*|$)`,
);
