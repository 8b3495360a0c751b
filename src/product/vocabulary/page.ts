// What shops write on buttons, in headings and beside a product's details. See phrases.ts for the notation.

export const BUY = `
add to (my |shopping )?(cart|bag|basket|trolley), buy( it)? now, in den (warenkorb|einkaufswagen), zum warenkorb hinzufügen, (jetzt )?kaufen
ajouter au panier, acheter, (añadir|agregar) (al?|a la) (carr~|cesta|bolsa), comprar, aggiungi al carrello, acquista, adicionar (ao|à) (carrinho|cesto|sacola)
in (mijn |het )?winkel~, toevoegen aan winkel~, (lägg|legg|læg) (till )?i ~(korg|kurv|vagn|vogn)~, köp, kjøp, køb, lisää ostoskoriin
(dodaj |přidat |vložit |pridať )?do (koszyka|košíku|košíka), kup teraz, koupit, (dodaj )?[uv] košaric[uo], adaugă în coș, kosárba, sepete ekle
(добавить )?в корзину, купить, купити, προσθήκη στο καλάθι, הוסף לסל, أضف إلى السلة, beli, thêm vào giỏ, カートに, 加入购物车, 加入購物車, 장바구니`;

/** Headings above products that the page is not about. */
export const OTHER_PRODUCTS = `
(related|similar|recommended|featured|popular|sponsored|other|more|matching|alternative|new|latest) (products?|items?|styles), recommended( for you)?, recommendations, specials, best ?sellers, trending( now)?, popular( right now)?
you (may|might)( also)? (like|need|love|be interested), (customers|people|others)( who .{1,40})? also ~, frequently bought together, recently viewed, complete (the|your) ~, (goes|pairs) (well )?with, pair it with, consider (this|these), alternatives, accessories, more (from|like)
ähnliche (produkte|artikel), (passendes )?zubehör, kunden (kauften|haben), das könnte (ihnen|dir|sie|dich), (wird )?oft zusammen, dazu pass~, passt dazu, zuletzt angesehen, alternativen, empfehlungen
(produits|articles) (similaires|associés|apparentés|complémentaires), vous aimerez, vous pourriez, les clients ont, accessoires, (productos|artículos|produtos) (relacionados|similares|recomendados), también te, te puede interesar, você também, quem (viu|comprou)
prodotti (correlati|simili|consigliati), potrebbe~ (interessarti|piacerti), ti potrebbe~, (gerelateerde|vergelijkbare) producten, anderen (bekeken|kochten), (liknande|relaterade|lignende|relaterede|relaterte) produkter, andra köpte
podobne produkty, produkty (powiązane|podobne), polecane, (podobné|související) (produkty|zboží), produse similare, benzer ürünler, (похожие|сопутствующие) товары, с этим товаром, 関連商品, おすすめ, 相关商品, 猜你喜欢, 추천 ?상품`;

const THING = "(this |that |the |sorry,? )*(requested )?(page|product|item|article|listing|url)";

/** The whole of a title or heading, once the shop's name, "Sorry" and "404" are set aside. */
export const NOT_FOUND = `
(file |nothing )?not found, nothing found, no such (page|product), ${THING} (you('re| are| were)? (requested|looking for) )?((was |is |has )?(not found|missing|been removed)|(can ?not|can't|could ?not|couldn't) be found|(does not|doesn't|no longer) exists?)
(this |that |the )?page (is )?(no longer available|not available|unavailable), (we )?(can ?not|can't|could ?not|couldn't) (seem to )?find (that|this|the|your|what)( .{1,40})?
((diese |die |das |der |dieser |dieses )?(gesuchte |angeforderte )?(seite|produkt|artikel) (wurde |konnte )?(leider )?)?nicht gefunden( werden)?, (diese |die )?seite (existiert|gibt es) (leider )?nicht( mehr)?, (pagina|product|artikel) (is )?niet gevonden, (deze )?pagina bestaat niet( meer)?
(cette |la |ce |le )?(page|produit|article) (est )?(introuvable|non trouvée?|inexistante?|n'existe (pas|plus)), (la |esta |el |este )?(página|producto|artículo) (no (encontrad[oa]|existe|se (ha )?encontr~)), no (se ha encontrado|se encontró|encontramos|hemos encontrado) (la|esta|el) (página|producto)
(página|produto) não (foi )?encontrad[oa], (pagina|prodotto|articolo) non (trovat[oa]|esiste), (sidan|produkten|siden|produktet) (kunde inte hittas|hittades inte|finns inte|(ble |blev )?ikke (funnet|fundet)|finnes ikke|findes ikke), fant ikke siden, (sivua|tuotetta) ei löy~
nie znaleziono (strony|produktu), (strona|produkt) nie (istnieje|został~ znalezion~|znalezion~), (stránka|produkt) (nenalezen~|nebyla? nalezen~|neexistuje|sa nenašla|nenájden~), stranica nije pronađena, pagina nu a fost găsită, (az )?oldal nem található, (sayfa|ürün) bulunamadı
(страница|товар) не найдена?, сторінк[ау] не знайден[ао], (η )?σελίδα δεν? βρέθηκε, halaman tidak ditemukan, không tìm thấy trang, الصفحة غير موجودة, הדף לא נמצא
ページが見つかりません.{0,4}, お探しの(ページ|商品)[はが]見つかりません.{0,4}, 商品が見つかりません.{0,4}, 页面(不存在|未找到), 找不到(网页|页面|網頁|頁面), 商品不存在, 페이지를 찾을 수 없습니다`;

export const APOLOGY = `
oo+ps, whoops, oups, oeps, hoppla, hoppsan, uh[- ]oh, oh no, (we're |we are )?sorry( but)?, entschuldigung, désolée?, lo sentimos, spiacenti, helaas, tyvärr`;

/** What stands around those words. */
export const NOT_FOUND_FILLER = `
404, 410, http, errors?, fehler, erreur, errore?, fout, fel, błąd, chyba, hata, ошибка, ups${APOLOGY}`;

/** A heading that has a word of each of these two lists denies the page. */
export const THIS_PAGE = `
page, seite, pagina, página, sidan?, siden, sivua?, strona, stronę, strony, stránk~, oldal, sayfa, страниц~, сторінк~
(this|that|the) (product|item), (dieser|dieses|der|das) (artikel|produkt), (ce|cet|le) (produit|article), (este|el|o) (producto|produto|artículo), (questo|il) (prodotto|articolo), (dit|het) (product|artikel), produkten, produktet, ten produkt, товар`;
export const DENIAL = `
not, no longer, ~n't, cannot, missing, moved, gone, removed, unavailable, nicht, niet, pas, plus, introuvable, no, não, non, inte, ikke, ei, nie, ne[bnez]~, nem, bulunam~, не`;
export const LOST = `
you('re| are| seem| look)( to be)? lost, something went wrong, dead end, be (right )?back, (for|under) maintenance, nothing (to see )?here, schief ?ge(laufen|gangen), verlaufen, algo (ha )?sali(ó|do) mal, er ging iets mis`;

/** How a notice starts that stands in the place of a listing's products. */
export const NO_PRODUCTS = `
(there (is|are) )?(currently )?(no|0) (matching )?(products?|items|results)( (were )?(found|available|match~|to (list|show|display)|in this|for)|(?=\\W*$)), we (can't|cannot|couldn't|could not) find (any )?(products|results), this (category|collection) is (currently )?empty
(es wurden )?keine (passenden )?(produkte|artikel|ergebnisse|treffer), geen (producten|resultaten), aucun (produit|article|résultat), no (se (han )?encontr~|hay) (ningún )?(productos?|resultados?), nenhum (produto|resultado), nessun (prodotto|risultato)
inga (produkter|resultat), ingen (produkter|resultater), brak (produktów|wyników), nie znaleziono (żadnych )?produktów, žádné (produkty|výsledky), ürün bulunamadı, (товары|ничего) не найден~`;

export const SKU_LABEL = String.raw`
sku( id| code| number| ?#)?, (item|product|article|art|stock|catalog(ue)?|cat|web|style|ad|listing|post)\.?[ -]?(no|nr|number|code|id|(?=#))
ref(erence|erencia|erência)?, (artikel|produkt|bestell|vare)[ -]?(nummer|nr|code), code (produit|article), tuotenumero, cikkszám
c[oó]d(igo|ice)?( (de |del |do )?(producto|produto|prodotto|articolo|produs))?, k[oó]d( (produktu|zboží|tovaru|towaru))?, šifra
(ürün|stok) kodu, артикул, код( товара| товару)?, арт, κωδικός( προϊόντος)?, מק"ט, 商品番号, 商品コード, 货号`;

/** Some shop systems call their product code this. Elsewhere it is the maker's name for the product. */
export const MODEL_LABEL = "model( no| number| ?#)?, modell, modèle, modelo, modello, модель, 型番";

export const GTIN_LABEL = "(gtin|ean|upc|isbn)(-?1[234])?( ?/ ?(gtin|ean|upc))?( code| kód)?, barcode, штрих-?код";

export const BRAND_LABEL =
  "brand( name)?, manufacturer, marke, hersteller, marque, marca, merk, marka, značka, výrobc[ae], бренд, производитель, ブランド";

export const STOCK_LABEL = `
availability, (stock|inventory)( status| level)?, status, verfügbarkeit, lagerbestand, lagerstatus, bestand, lieferstatus, beschikbaarheid, voorraad
disponibilité, disponibilidad, disponibilità, disponibilidade, estoque, tillgänglighet, saatavuus, dostępność, dostupnost, dostupnosť, stok( durumu)?, наличие, наявність, διαθεσιμότητα, 在庫状況, 库存`;

/** What a lead time is counted in. */
export const DAYS_OR_WEEKS = `
days?, weeks?, (werk|arbeits)?tagen?, wochen?, (werk)?dagen, weken, jours?, semaines?, días?, semanas?, giorni, settimane
dagar, veckor, dni, dní, tygodni~, týdn~, gün, дня, дней, днів, недел~`;

/** What a page says or offers while its product cannot be bought. */
export const AWAITED = `
(back|available( again)?|(back )?in stock) soon, coming soon, (notify|e-?mail|alert|tell) me( when .{1,30}|(?=\\W*$)), join (the )?wait ?list
(bald|demnächst|in kürze) (wieder )?(verfügbar|lieferbar|erhältlich|da), benachrichtig~ (sie )?mich, binnenkort (weer )?(leverbaar|beschikbaar)
bientôt (disponible|de retour), victime de son succès, (me prévenir|prévenez-moi), (disponible )?próximamente, avísame, (presto|a breve) disponibile, avvisami, avise-me, em breve
snart (i|på) lager, kommer snart, wkrótce dostępn~, powiadom (mnie|o dostępności), скоро в продаже, сообщить о поступлении, 入荷待ち, 再入荷`;

/** Stock of something other than the product as the page offers it. */
export const OTHER_STOCK = `
image~, bild, immagine, photo, video, pick.?up, collect~, selection, combination, options?, in-store, store (availability|stock|inventory), (in|at|near) (your |this |the |a |nearby |select(ed)? )?stores?, filiale~, abholung, en magasin, en tienda, in negozio`;
