// What shops write around an amount. See phrases.ts for the notation.

export const CURRENT = `
now, today, our price, your price, sale, special( price)?, (deal|offer|current|final|new|online) price, you pay, pay in full, (discounted|our lowest) price
(price|preis|prix|precio|prezzo|preço) (after|with|nach|mit|après|con|com) ~, (including|incl\\.?|inkl\\.?) (delivery|shipping|postage|versand~)
jetzt, nur, aktueller preis, unser preis, angebotspreis, sonderpreis, aktionspreis, onze prijs
maintenant, prix (actuel|réduit|soldé), notre prix, ahora, precio (actual|final|de oferta), adesso, agora, à vista
(nu|nå|ora|por)(?=:? ?$), nyt, teraz, nyní, acum, şimdi, сейчас, теперь, τώρα, 現在, 现价, 特価, 판매가`;

/** Beside a price for members or subscribers, these mark the one that anyone pays. */
export const FOR_ANYONE = `
non[- ]?members?( price)?, one[- ]time( purchase| payment)?, einmalkauf, einmalig~( kauf)?, achat unique, compra única, acquisto singolo`;

export const FORMER = String.raw`
was, were, originally, original price was, orig, (old|previous|former|last|typical|comparable) price, previously, formerly, before, reduced from, compared? (at|to), comp\.? value, list( price)?, strikethrough price
statt, anstatt, vorher, bisher~, ehem~, früher~, zuvor, war, ursprünglich~, alter preis, streichpreis, listenpreis, van, was eerst, oude prijs, meestal
avant, au lieu de, ancien prix, était, prix (barré|initial|d'origine), antes, precio (anterior|de lista), era, preço anterior, anziché, invece di, prima, prezzo (precedente|di listino), listino
tidigare( pris)?, förut, før(pris)?, ennen, původn~( cena)?, pôvodn~( cena)?, dříve, było, (stara|poprzednia) (cena|cijena), cena (poprzednia|katalogowa|przed~), preț vechi, régi ár, eredeti ár, eski fiyat
старая цена, стара ціна, было, була, πριν, αρχική τιμή, 原价, 原價, 参考価格, 정가`;

/** A maker's price. Unlike the words of `FORMER`, these may also follow their amount. */
export const RECOMMENDED = String.raw`
r\.?r\.?p, msrp, m\.?r\.?p, srp, (recommended|suggested)( retail)?( price)?
uvp, unverb~, empfohlener ~preis, adviesprijs, prix (conseillé|public|de vente conseillé), pvpr, precio recomendado, prezzo consigliato
rek\.? pris, veil\.? pris, vejl\.? pris, doporučená cena, cena sugerowana, prp, ррц, 定価, 希望小売価格`;

/** The price to pay, unless a lower one stands beside it. */
export const USUAL = `
reg, regul~, retail, normal~, standard, original~, full price, habitu~, de, pvp, ord, ordinarie, běžná, bežná, redovna, обычная, 通常`;

/** The lowest price of recent weeks, which the law of the EU has shops show beside a reduction. */
export const RECENT_LOWEST = `
(?<!our )lowest (recent |previous |prior )?price, niedrigste~, laagste, (le )?plus bas, prix de référence, más bajo, mais baixo, più basso
lägsta, laveste, alin, najniższa, nejnižší, najnižšia, najniža, legalacsonyabb, cel mai mic, en düşük, χαμηλότερη`;

export const THIRTY_DAYS = `
30[- ]?(days?|tage~|jours|derniers jours|días|giorni|dagen|dagar~|dage|dager|dn[iů]~|dana|zile|nap~|päivä~|gün~|дн~|ημερ~)`;

/** Words that make a lowest price, or 30 days, a promise of the shop's. */
export const PROMISE =
  "~g(u)?arant~, promise, match, returns?, rückgabe~, retour~, refund~, money[- ]back, trial, pay, devolu~, zwrot~";

/** Sums and estimates. */
export const REFERENCE = `
sub-?total, (cart|basket|bag)( total)?, up to, bis zu, worth, valued at, estimate[ds]?, average, trade[- ]in, approx~, (other|more) (sellers|offers|buying choices)( from)?, total price for
zwischensumme, warenkorb, im wert von, durchschnittlich~, sous-total, panier, valeur, carrito, carrello, winkelwagen, koszyk, košík, корзин~`;

export const REFERENCE_AFTER = `
value, (with|after) (~ )?(trade[- ]in|(mail-in )?rebate|cashback), (on|with|for) (your )?first (order|purchase), nach cashback, après remboursement`;

/** What may stand beside any price. */
export const ORDINARY = `
prices?, preis, prijs, pris, prix, precio, preço, prezzo, pret, cena, cijena, hinta, fiyat~, цена, ціна, only, just, each, per, pro, par, unit, item, piece, stück, stuk
in stock, (zzgl|plus|excl~|exkl~)\\.? (versand~|shipping|delivery|verzend~), tax(es)? included, off`;

export const SAVING = `
sav(e|es|ed|ings?), discount(?! price), coupon, voucher, rebate, cashback, earn, gift card, credit of, (extra|get)(?= ?$)
spar(e|en|st|a|er)?, ersparnis, rabatt~, gutschein, bespaar~, korting, économi~, remise, réduction, bon d'achat
ahorr~, descuento, cupón, risparmi~, sconto, desconto, poupe, säästä~, ušetř~, ušetr~, sleva, zpět, späť, zľava, oszczędz~, rabat, zniżka, taniej o, ušteda, popust, reducere, megtakarítás, kedvezmény, indirim, kazanç
скидка, экономия, выгода, знижка, бонус~, кешбэк, κέρδος, 割引, 立省, 할인`;

export const SAVING_AFTER = `
off, discount, savings?, saved, cashback, back, coupon, gift card, credit, less
rabatt, sparen, gespart, günstiger, korting, de (réduction|remise|descuento|desconto), d'(économie|achat), di sconto, taniej, sleva, indirim, 引き, オフ`;

export const INSTALMENT = String.raw`
payments?, pay (in|over|from|later)( \d+)?, split in(to)? \d+, instal~, financ~, monthly, per month, lease, leasing, rent~, klarna, afterpay, clearpay, affirm, sezzle, (?<!\d)\d\d? ?[x×]( de| von| of| di)?(?! ?\d)
raten?, ratenzahlung, ~raten, monatl~, mtl, finanzier~, teilzahlung~, zahlungen, termijnen, betalingen, per maand
mensualités?, paiements?, versements?, \d+ fois, cuotas?, plazos, pagos, meses, mensual~, rate, rata, parcel~, prestaç~, vezes
delbetal~, avbetal~, betalningar, afbetal~, osamaksu~, splát~, raty?, rat, részlet~, taksit~, δόσ~, рассроч~, розстроч~, кредит~, платеж~, 分割, 月々, 分期, 할부`;

export const INSTALMENT_AFTER = String.raw`
(/|per|pro|par|por|al|a|au|im|je|za|i|om|pr\.?|на|за|в) ?(mo|mon|mth|month|monat|mois|mes|mês|mese|maand|mnd|mån~|md|kk|měs~|mies~|lună|hó|ay|мес~|міс~|wk|week|woche|semaine|fortnight|year|yr|jahr), /月, /월
p/m, pm, mtl, monthly, monatlich, mensuel~, mensual~, mensili, měsíčně, mesačne, miesięcznie, havonta, aylık, [x×] ?\d\d?(?!\d), (for|in|over) \d+ (months|payments|instal~), sem juros, sin interés`;

export const UNIT = String.raw`
unit price, (prijs|pris|prix|precio|prezzo|preço) (per|par|por) (kg|kilo~|lit~|l|100 ?\S+), price per (?!item|piece|unit)\S+, grundpreis, preis (pro|je) (?!stück)\S+, prix au (kilo|kg|litre), soit, precio por (kilo|kg|litro), prezzo al (kg|litro), jämförpris, jmf, enhetspris, cena za (1 )?(kg|l|100 ?\S+), měrná cena
1 ?(kg|l|liter|litre|m)(?= ?=), 100 ?(g|ml)(?= ?=)`;

export const UNIT_AFTER = String.raw`
(/|per|pro|par|por|al|a|au|le|el|je|za|pr\.?|за) ?(\d+ ?)?([mk]?g|kilo~|gram~|[mcd]?l|ltr|lit(er|re|ro|r)|oz|ounce|fl|lb|pound|count|ct|m|m2|m²|qm|met(er|re)|sq|ft|wash|load|serving|sheets?|кг|г|л|мл)`;

/** After the first amount of a price tag these say how the product is sold. After a later one, they mark a unit price. */
export const EACH_AFTER = String.raw`/ ?\S+, per, pro, par, je, za, each, ea`;

export const TIER = String.raw`
or more, oder mehr, ou plus, o más, o più, of meer, i więcej, buy ([2-9]|\d\d+), ([2-9]|\d\d+) (for|für|pour|por|voor|för), (case|carton|pallet) of \d+, par \d\d+, bulk, wholesale, staffel~, mengenrabatt, оптом`;

export const TIER_AFTER = String.raw`or more, in total, (for|when you buy|ab|dès|from) ([2-9]|\d\d+)(?![.,%\d])(?! ?%)`;

/** The head of a table's column of quantities. */
export const QUANTITY = `quantity, qty, anzahl, menge, stückzahl, quantité, cantidad, quantità, quantidade, aantal, antal, ilość, množství, количество, 数量`;
export const QUANTITY_FROM = "from, ab, vanaf, dès, à partir de, desde, a partir de, da, od, från, fra, от";
export const QUANTITY_UP_TO = "up to, bis, tot, jusqu'à, hasta, até, fino a, do, до";

export const FEE = `
shipping, deliver~, postage, p&p, freight, handling, orders?( over| above| of| from)?, over, above, under, spend, deposit, fees?, surcharge, import charges, gift wrap~, (vat|tax)(?=:), installation, assembly, warranty, protection
versand~, liefer(?!bar)~, bestellwert, ~pfand, gebühr~, aufpreis, zuschlag, verzend~, bezorg~, statiegeld, livraison, frais, dont, éco-?(part~|taxe), consigne
envío~, gastos, spedizion~, consegna, frete, portes, entrega, frakt~, fragt, levering, pant, toimitus~, dostaw~, wysyłk~, doprav~, poštovn~, dostava, livrare, szállítás~, kargo
доставк~, μεταφορικά, משלוח, 送料, 运费, 배송비`;

export const FEE_AFTER = `
shipping, delivery, postage, deposit, fees?, minimum, versand~, ~pfand, de (livraison|port|envío), d'éco~, di spedizione, verzendkosten, statiegeld, frakt, pant`;

/** A badge that says nothing of an amount beside it. */
export const FREE = `
(free|fast|gratis|kostenlose~|gratis~|fri|darmowa|бесплатная) (~ )?(shipping|delivery|versand|lieferung|verzending|frakt|dostawa|доставка)
(livraison|envío|spedizione|consegna|frete|entrega|doprava) (gratis|grátis|gratuit~|offerte|zdarma), versandkostenfrei, 送料無料, wish ?list`;

export const MEMBER = String.raw`
(?<!non[- ]?)members?(hip)?('s?)?, club~( card)?, loyalty, nectar, rewards? (price|card), vip, prime (price|exclusive), with (\S+ )?(card|prime|plus|app|code|coupon), (app|card|plus|trade|student|family) price, subscri~( (&|and) save)?, auto-?ship
mitglied~, ~kundenkarte, ~kartenpreis, app-preis, mit (\S+ )?(karte|app|code), vorteilspreis, spar-?abo, im abo, leden~, membres?, adhérents?, abonn~, (avec|prix) (la )?carte( de fidélité| club)?, fidélité
socios?, miembros?, con (la )?(tarjeta|carta|código)( ~)?, soci, fedeltà, sócios?, com cartão, medlem~, stammis~, (precio )?tarjeta( ~)?, klubb?~, jäsen~, kanta-asiak~, člen~, věrnostn~, s kartou, z (kartą|aplikacją|kodem), üye~, по карте, с картой, клубн~, 会員, 会员, 회원`;

export const USED = `
used, pre-?owned, pre-?loved, second[- ]hand, refurb~, renewed, reconditioned, open[- ]box, like new, ex[- ]display
gebraucht~, b-ware, generalüberholt, wie neu, tweedehands, tweedekans, d'occasion, occasion, reconditionné~, usad[oa]s?, segunda mano, reacondicionad~, usat[oi], ricondizionat~, recondicionad~
begagna~, brukt, brugt, käytetty, używan~, použit~, rozbalen~, б/у, уценка, 中古, 二手, 중고`;

const TAX = String.raw`(\d+([.,]\d+)? ?% )?(gesetzl~\.? )?(vat|v\.a\.t|tax(es)?|gst|btw|mwst|ust|mehrwertsteuer|moms|mva|alv|tva|iva|i\.v\.a|dph|pdv|ddv|áfa|kdv|ндс|пдв|ддс|φπα)`;

export const NET = String.raw`
(ex|exc|excl~|exkl~|eks~|without|before|plus|zzgl|ohne|hors|sin|sem|senza|más|bez|brez|fără|uten|utan|uden|без|χωρίς)\.? ?(of )?${TAX}, \+ ?${TAX}
${TAX} (excl~|escl~|no incl~|non incl~|not incl~|hariç|0 ?%), net, netto~, nettó, ht, h\.t, htva, veroton, 税抜, 税別, 不含税`;

export const GROSS = String.raw`
(inc|incl~|inkl~|with|mit|con|com|avec|met|med|cu|s|z|vč|včetně|sis|с|з|με)\.? ?(of )?${TAX}, ${TAX} (incl~|inkl~|compres~|dahil), gross, brutto~, ttc, t\.t\.c, tvac, 税込, 含税`;

/** Between the two ends of a range. */
export const RANGE = "to, through, bis, à, a, hasta, até, tot, till?, do, до, から";

/** Before the low end of a range whose top is not shown. */
export const FROM =
  "from, as low as, start(s|ing)( at| from)?, ab, vanaf, dès, à partir de, desde, a partir de, (a partire )?da, od, från, fra, alk~, от";

/** Near these, `60p` is a frame rate. */
export const VIDEO = String.raw`
\d(\.\d)?k, [fu]?hd, fps, frame ?rates?, video, movies?, recording, slow[- ]motion, (720|1080|2160)[pi]?`;
