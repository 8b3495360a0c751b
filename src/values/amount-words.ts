// The words around a number that tell whether it is an amount of money, as sources of regular expressions.

/** What a number measures, whether or not it has decimals. */
export const MEASURES = `
[mk]?g, [mcd]?l(?!'), [mck]?m, oz, fl.? ?oz, lbs?, gr, gramm?s?, lit(?:er|re)s?, [mgt]b, kwh, mah, k?w, v, [kmg]?hz, кг, г, мл, л
inch(?:es)?, in\\.(?! ?[a-z]), hours?, hrs?, h, stars?, sterne`;

/** What a whole number counts. After cents, these are what the price is for: `12.99 pack`. */
export const COUNTS = `
pcs?, pieces?, packs?, pk, count, ct, items?, units?, stück, stk?, pièces?, uds?, unidades, pz, pezzi, stuks, szt, ks, шт, 個, 本, 枚, 点, 件, 개
(?:business |working )?days?, weeks?, months?, mo, years?, (?:werk)?tagen?, wochen?, monate?, jahren?, jours?, mois, meses
left, more, available, in stock, sold, reviews?, ratings?, bewertungen, avis, points?, pts, punkte, ポイント, er(?=[ -](?:set|pack))`;

/** What comes before a count: `pack of 6`. */
export const COUNT_LEADS = "(?:pack|set|box|case|bag|roll) of, lot de, per";

export const MAGNITUDES = `
thousand, [mb]illi[oaó][a-zé]*, mil(?:l|j[a-z]*|yon|yar|hões|lones)?, mio, mn, mln, mrd, mld, bn, tsd, tis, tys[ięcąye]*, bin, ezer
cr, lakhs?, lacs?, crores?, тыс[а-я]*, тис, млн, млрд, ribu, rb, juta, jt, tr, triệu, nghìn, ngàn, tỷ, هزار, میلیون, مليون, ألف
万, 萬, 千, 億, 亿, 만, 천, 억`;

export const HUNDREDTHS =
  "cents?, cts, centimes?, c[eé]ntimos?, centavos?, centesimi, pence, [öø]re, коп(?:е[а-я]+|ійок)?, kuruş";

// These are over folded text (lower case, no accents).

/** They name a price, wherever in a label they stand. */
export const PRICE_NOUNS = `
[a-z]*(?:prices?|preis|prijs|pris), prix, precio, preco, prezzo, pret, cena, cijena, hinta, hind, kaina, ar, fiyatı?, harga, gia, τιμη
costs?, amount, valor, mrp, rrp, msrp, uvp, pvp, цена, ціна, стоимость, السعر, سعر, מחיר, ราคา, 価格, 特価, 价格, 售价, 가격`;

/** They may lead up to a price, but to other numbers too: `only 49`, `only 3 remaining`. */
export const PRICE_LEADS = `
from, only, just, now, today, was, sale, special, offer, deal, members?, total, net(?:to)?, gross, brutto, start(?:s|ing) at
ab, nur, jetzt, statt, angebot, vanaf, desde, partir de, por, apenas, da, od, от, fra, fran`;

/** They may follow a price that has no sign. */
export const PRICE_TAILS = `
each, only, per, pro, par, plus, [ie]n[ck]l[a-z]*, ex[ck]l[a-z]*, inc, ex, zzgl, vat, net(?:to)?, brutto`;

/** They may follow a price in pence. Before other words a `p` is frames, persons or poles: `60p video`, `2P tent`. */
export const PENCE_TAILS = `
single, loose, apiece, typical, add, buy, quantity, qty, (?:in|out of) stock, sold out, unavailable, free delivery
was, now, save, rrp, offer, reduced, rollback, (?:with )?(?:clubcard|nectar), (?:everyday |new )?(?:(?!unit |off |below |under )[a-z]+ )?price(?! drop| cut| rise| reduc| increas)`;
