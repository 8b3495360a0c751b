/** A broken part that is left as it is. */
declare interface Abstention {
    part: string;
    reason: string;
    candidates: RepairCandidate[];
}

export declare const accept: typeof accept_2;

/** Writes today's results to the expected files. */
declare function accept_2({ cwd, specs }?: SpecsOptions): Promise<AcceptReport>;

/** Elements that can be passed to manipulation methods, including functions. */
declare type AcceptedElems<T extends AnyNode> = BasicAcceptedElems<T> | ((this: T, i: number, el: T) => BasicAcceptedElems<T>);

/** Supported filter types, for traversal methods. */
declare type AcceptedFilters<T> = string | FilterFunction<T> | T | Cheerio<T>;

export declare interface AcceptReport {
    /** The expected files that changed, each with what it used to say otherwise, and the disputed values that it now states. */
    written: {
        file: string;
        created: boolean;
        overruled: string[];
        disputed: string[];
    }[];
    unchanged: number;
    /** Fixtures that could not be replayed, and were left alone. */
    diagnostics: Diagnostic[];
}

declare interface Adapter<Node, ElementNode extends Node> {
    /**
     *  Is the node a tag?
     */
    isTag: (node: Node) => node is ElementNode;
    /**
     * Does at least one of passed element nodes pass the test predicate?
     */
    existsOne: (test: Predicate<ElementNode>, elems: Node[]) => boolean;
    /**
     * Get the attribute value.
     */
    getAttributeValue: (elem: ElementNode, name: string) => string | undefined;
    /**
     * Get the node's children
     */
    getChildren: (node: Node) => Node[];
    /**
     * Get the name of the tag
     */
    getName: (elem: ElementNode) => string;
    /**
     * Get the parent of the node
     */
    getParent: (node: ElementNode) => Node | null;
    /**
     * Get the siblings of the node. Note that unlike jQuery's `siblings` method,
     * this is expected to include the current node as well
     */
    getSiblings: (node: Node) => Node[];
    /**
     * Returns the previous element sibling of a node.
     */
    prevElementSibling?: (node: Node) => ElementNode | null;
    /**
     * Get the text content of the node, and its children if it has any.
     */
    getText: (node: Node) => string;
    /**
     * Does the element have the named attribute?
     */
    hasAttrib: (elem: ElementNode, name: string) => boolean;
    /**
     * Takes an array of nodes, and removes any duplicates, as well as any
     * nodes whose ancestors are also in the array.
     */
    removeSubsets: (nodes: Node[]) => Node[];
    /**
     * Finds all of the element nodes in the array that match the test predicate,
     * as well as any of their children that match it.
     */
    findAll: (test: Predicate<ElementNode>, nodes: Node[]) => ElementNode[];
    /**
     * Finds the first node in the array that matches the test predicate, or one
     * of its children.
     */
    findOne: (test: Predicate<ElementNode>, elems: Node[]) => ElementNode | null;
    /**
     * The adapter can also optionally include an equals method, if your DOM
     * structure needs a custom equality test to compare two objects which refer
     * to the same underlying node. If not provided, `css-select` will fall back to
     * `a === b`.
     */
    equals?: (a: Node, b: Node) => boolean;
    /**
     * Is the element in hovered state?
     */
    isHovered?: (elem: ElementNode) => boolean;
    /**
     * Is the element in visited state?
     */
    isVisited?: (elem: ElementNode) => boolean;
    /**
     * Is the element in active state?
     */
    isActive?: (elem: ElementNode) => boolean;
}

/**
 * Add elements to the set of matched elements.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('.apple').add('.orange').length;
 * //=> 2
 * ```
 *
 * @param other - Elements to add.
 * @param context - Optionally the context of the new selection.
 * @returns The combined set.
 * @see {@link https://api.jquery.com/add/}
 */
declare function add<S extends AnyNode, T extends AnyNode>(this: Cheerio<T>, other: string | Cheerio<S> | S | S[], context?: Cheerio<S> | string): Cheerio<S | T>;

/**
 * Add the previous set of elements on the stack to the current set, optionally
 * filtered by a selector.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('li').eq(0).addBack('.orange').length;
 * //=> 2
 * ```
 *
 * @param selector - Selector for the elements to add.
 * @returns The combined set.
 * @see {@link https://api.jquery.com/addBack/}
 */
declare function addBack<T extends AnyNode>(this: Cheerio<T>, selector?: string): Cheerio<AnyNode>;

/**
 * Adds class(es) to all of the matched elements. Also accepts a `function`.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('.pear').addClass('fruit').prop('outerHTML');
 * //=> <li class="pear fruit">Pear</li>
 *
 * $('.apple').addClass('fruit red').prop('outerHTML');
 * //=> <li class="apple fruit red">Apple</li>
 * ```
 *
 * @param value - Name of new class.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/addClass/}
 */
declare function addClass<T extends AnyNode, R extends ArrayLike<T>>(this: R, value?: string | ((this: Element_2, i: number, className: string) => string | undefined)): R;

/**
 * Insert content next to each element in the set of matched elements.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('.apple').after('<li class="plum">Plum</li>');
 * $.html();
 * //=>  <ul id="fruits">
 * //      <li class="apple">Apple</li>
 * //      <li class="plum">Plum</li>
 * //      <li class="orange">Orange</li>
 * //      <li class="pear">Pear</li>
 * //    </ul>
 * ```
 *
 * @param elems - HTML string, DOM element, array of DOM elements or Cheerio to
 *   insert after each element in the set of matched elements.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/after/}
 */
declare function after<T extends AnyNode>(this: Cheerio<T>, ...elems: [(this: AnyNode, i: number, html: string) => BasicAcceptedElems<AnyNode>] | BasicAcceptedElems<AnyNode>[]): Cheerio<T>;

export declare interface Alert extends Cause {
    /** When the first run that showed the trouble ran. */
    since: string;
    /** When the latest run that showed it ran. While later runs do not, the alert is on its way to closing. */
    seenAt: string;
    /** What that run saw. Backticks mark code. */
    message: string;
    samples: Sample[];
}

/** The name of a drift rule. Later releases may add more. */
export declare type AlertKind = "value_shift" | "disputed" | "marker_missing" | "invalid_pages" | "fallback_rate" | "rejections" | "cross_check" | "null_rate" | "record_count" | "denied" | "unreachable" | "values_held" | "price_ratio" | "gate_blocked" | "stale";

declare interface Allow {
    /** URL schemes. */
    schemes?: ("http" | "https")[];
    /** Host names, with a port where it is not the scheme's own. `*.shop.example` matches subdomains. */
    hosts?: string[];
    /** Path prefixes. */
    paths?: string[];
}

declare type AlphaNumeric = LowercaseLetters | Uppercase<LowercaseLetters> | `${number}`;

/** What an amount on a page is. */
export declare type AmountRole = "current" | "former" | "net" | "member" | "used" | "unit" | "tier" | "instalment" | "fee" | "saving" | "reference";

declare type AnyNode = ParentNode_2 | ChildNode_2;

/**
 * Inserts content as the _last_ child of each of the selected elements.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('ul').append('<li class="plum">Plum</li>');
 * $.html();
 * //=>  <ul id="fruits">
 * //      <li class="apple">Apple</li>
 * //      <li class="orange">Orange</li>
 * //      <li class="pear">Pear</li>
 * //      <li class="plum">Plum</li>
 * //    </ul>
 * ```
 *
 * @see {@link https://api.jquery.com/append/}
 */
declare const append: <T extends AnyNode>(this: Cheerio<T>, ...elems: [(this: AnyNode, i: number, html: string) => BasicAcceptedElems<AnyNode>] | BasicAcceptedElems<AnyNode>[]) => Cheerio<T>;

/**
 * Insert every element in the set of matched elements to the end of the target.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('<li class="plum">Plum</li>').appendTo('#fruits');
 * $.html();
 * //=>  <ul id="fruits">
 * //      <li class="apple">Apple</li>
 * //      <li class="orange">Orange</li>
 * //      <li class="pear">Pear</li>
 * //      <li class="plum">Plum</li>
 * //    </ul>
 * ```
 *
 * @param target - Element to append elements to.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/appendTo/}
 */
declare function appendTo<T extends AnyNode>(this: Cheerio<T>, target: BasicAcceptedElems<AnyNode>): Cheerio<T>;

/** What one strategy did for one field. */
export declare interface Attempt {
    strategy: number;
    type: StrategyType;
    /** The strategy in a few words. */
    description: string;
    result: "won" | "no_match" | "unreadable" | "rejected" | "disputed" | "agrees" | "disagrees" | "not_needed";
    raw?: string;
    value?: Value;
    reason?: string;
    /** For `auto`: what it saw, a line each. */
    seen?: string[];
}

/**
 * Method for getting attributes. Gets the attribute value for only the first
 * element in the matched set.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('ul').attr('id');
 * //=> fruits
 * ```
 *
 * @param name - Name of the attribute.
 * @returns The attribute's value.
 * @see {@link https://api.jquery.com/attr/}
 */
declare function attr<T extends AnyNode>(this: Cheerio<T>, name: string): string | undefined;

/**
 * Method for getting all attributes and their values of the first element in
 * the matched set.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('ul').attr();
 * //=> { id: 'fruits' }
 * ```
 *
 * @returns The attribute's values.
 * @see {@link https://api.jquery.com/attr/}
 */
declare function attr<T extends AnyNode>(this: Cheerio<T>): Record<string, string> | undefined;

/**
 * Method for setting attributes. Sets the attribute value for all elements in
 * the matched set. If you set an attribute's value to `null`, you remove that
 * attribute. You may also pass a `map` and `function`.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('.apple').attr('id', 'favorite').prop('outerHTML');
 * //=> <li class="apple" id="favorite">Apple</li>
 * ```
 *
 * @param name - Name of the attribute.
 * @param value - The new value of the attribute.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/attr/}
 */
declare function attr<T extends AnyNode>(this: Cheerio<T>, name: string, value?: string | null | ((this: Element_2, i: number, attrib: string) => string | null)): Cheerio<T>;

/**
 * Method for setting multiple attributes at once. Sets the attribute value for
 * all elements in the matched set. If you set an attribute's value to `null`,
 * you remove that attribute.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('.apple').attr({ id: 'favorite' }).prop('outerHTML');
 * //=> <li class="apple" id="favorite">Apple</li>
 * ```
 *
 * @param values - Map of attribute names and values.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/attr/}
 */
declare function attr<T extends AnyNode>(this: Cheerio<T>, values: Record<string, string | null>): Cheerio<T>;

declare interface Attribute {
    /** The name of the attribute. */
    name: string;
    /** The namespace of the attribute. */
    namespace?: string;
    /** The namespace-related prefix of the attribute. */
    prefix?: string;
    /** The value of the attribute. */
    value: string;
}

/**
 * The description of an individual attribute.
 */
declare interface Attribute_2 {
    name: string;
    value: string;
    namespace?: string;
    prefix?: string;
}

declare namespace Attributes {
    export {
        attr,
        prop,
        data,
        val,
        removeAttr,
        hasClass,
        addClass,
        removeClass,
        toggleClass
    }
}

/** Elements that can be passed to manipulation methods. */
declare type BasicAcceptedElems<T extends AnyNode> = ArrayLike<T> | T | string;

/**
 * Insert content previous to each element in the set of matched elements.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('.apple').before('<li class="plum">Plum</li>');
 * $.html();
 * //=>  <ul id="fruits">
 * //      <li class="plum">Plum</li>
 * //      <li class="apple">Apple</li>
 * //      <li class="orange">Orange</li>
 * //      <li class="pear">Pear</li>
 * //    </ul>
 * ```
 *
 * @param elems - HTML string, DOM element, array of DOM elements or Cheerio to
 *   insert before each element in the set of matched elements.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/before/}
 */
declare function before<T extends AnyNode>(this: Cheerio<T>, ...elems: [(this: AnyNode, i: number, html: string) => BasicAcceptedElems<AnyNode>] | BasicAcceptedElems<AnyNode>[]): Cheerio<T>;

/** One reason why a run was not published. Backticks in `message` and `help` mark code. */
declare interface Block {
    rule: GateRule;
    message: string;
    /** The way out. */
    help: string;
    /** It may be the truth about the site. `confirm --all` publishes a run that has only such blocks. */
    confirmable: boolean;
}

export declare const bump: typeof bump_2;

/** Raises a spec's version by the right size, and adds the changelog line. Without `spec`, that of each which needs it. */
declare function bump_2(options: Omit<BumpOptions, "spec"> & {
    spec?: undefined;
}): Promise<BumpReport[]>;

declare function bump_2(options: BumpOptions): Promise<BumpReport>;

export declare interface BumpOptions extends CheckOptions {
    /** A name or a path. */
    spec: string;
    /** What changed, for the changelog. */
    message: string;
    /** Default: what the change against the base needs. */
    size?: BumpSize;
}

export declare interface BumpReport {
    name: string;
    file: string;
    from: string;
    to: string;
    /** Changelog entries that the base has, and that were put back. */
    restored?: string[];
}

declare type BumpSize = "major" | "minor" | "patch";

declare interface Callbacks {
    onattribdata(start: number, endIndex: number): void;
    onattribentity(codepoint: number): void;
    onattribend(quote: QuoteType, endIndex: number): void;
    onattribname(start: number, endIndex: number): void;
    oncdata(start: number, endIndex: number, endOffset: number): void;
    onclosetag(start: number, endIndex: number): void;
    oncomment(start: number, endIndex: number, endOffset: number): void;
    ondeclaration(start: number, endIndex: number): void;
    onend(): void;
    onopentagend(endIndex: number): void;
    onopentagname(start: number, endIndex: number): void;
    onprocessinginstruction(start: number, endIndex: number): void;
    onselfclosingtag(endIndex: number): void;
    ontext(start: number, endIndex: number): void;
    ontextentity(codepoint: number, endIndex: number): void;
}

/** Raw values by field name. A string is read as the site displays it, under `locale`; a number is exact. */
export declare type Candidate = Record<string, string | number | boolean | null | undefined>;

export declare const capture: typeof capture_2;

/** Archives pages as fixtures, each with an expected file. It never changes or deletes one. */
declare function capture_2(options: CaptureOptions): Promise<CaptureReport>;

export declare interface CapturedPage {
    url: string;
    /** The new fixture's path. */
    file: string;
    outcome: Outcome;
    /** How many key- or token-shaped strings were replaced. */
    redacted: number;
    /** Why its expected file asserts nothing. */
    unasserted?: string;
}

export declare interface CaptureOptions extends StateOptions {
    /** A name or a path. */
    spec: string;
    /** Default: a varied sample of the spec's own sources. */
    urls?: string[];
    /** The size of that sample. Default: 40. */
    count?: number;
    /** The URLs are listings, to be read for the links of `source.follow`. Default: those among `source.urls` are. */
    listing?: boolean;
    /** Take the evidence pages that the monitor kept, and fetch nothing. */
    fromDrift?: boolean;
    /** Hears of each URL before it is fetched. */
    onFetch?(url: string): void;
}

export declare interface CaptureReport {
    spec: string;
    captured: CapturedPage[];
    skipped: SkippedPage[];
    /** The list of the source's pages that are gone, where it has changed. */
    goneFile?: string;
}

/** The ways to a whole catalogue, from the fewest requests to the most. */
declare type CatalogueSource = "feed" | "sitemap" | "listings";

/** What an alert is about. A site has at most one alert for each. */
declare interface Cause {
    kind: AlertKind;
    field?: string;
    /** The marker that is missing, the category of rejection, or `next_page` for a listing that is not read to its end. */
    subject?: string;
}

declare class CDATA extends NodeWithChildren {
    type: ElementType.CDATA;
    get nodeType(): 4;
}

/** A line of the change log. `data` is what is published after the change. */
declare interface Change extends Stamp, Values {
    id: string;
    kind: ChangeKind;
    url: string;
    status: RecordStatus;
    /** The earlier values of the fields that changed. */
    before?: RecordData;
    /** For those of them that were null: the last value before that, where it is an amount, a currency or stock. */
    lastKnown?: StoredRecord["lastKnown"];
    /** The spec, or one that it extends, has another version than when the record was last read. That may be the cause. */
    specChanged?: true;
    /** For `held`: what was read and kept back, and why. */
    held?: Values & {
        reason?: string;
    };
    page?: Origin;
    reason?: FailureCategory;
    columns?: Record<string, string>;
    /** A `restore` has taken it back: it is no part of what the site is known to have shown. */
    retracted?: true;
}

declare type ChangeKind = "new" | "changed" | "held" | "confirmed" | "not_seen" | "gone" | "returned" | "restored" | "removed";

export declare const check: typeof check_2;

/** The pull-request check, on the working tree: lint, version rules, and every fixture through both specs. */
declare function check_2(options?: CheckOptions): Promise<CheckReport>;

export declare interface CheckOptions extends JobOptions {
    /** The branch or commit that the change is to be merged into. Default: the default branch. */
    base?: string;
}

/**
 * The result of `sitespec check`.
 * @schema check-report
 */
export declare interface CheckReport {
    verdict: "pass" | "fail";
    /** The commit that the working tree was compared with. */
    base: string;
    diagnostics: Diagnostic[];
    /** The specs that the change affects. */
    specs: SpecCheck[];
    /** The one command to run next, where there is one. */
    next?: string;
    /** What kind of step `next` is. `accept` approves changed records, so it needs a person's judgement. */
    nextStep?: "explain" | "accept" | "test" | "bump" | "capture" | "check";
}

/**
 * The cheerio class is the central class of the library. It wraps a set of
 * elements and provides an API for traversing, modifying, and interacting with
 * the set.
 *
 * Loading a document will return the Cheerio class bound to the root element of
 * the document. The class will be instantiated when querying the document (when
 * calling `$('selector')`).
 *
 * @example This is the HTML markup we will be using in all of the API examples:
 *
 * ```html
 * <ul id="fruits">
 *   <li class="apple">Apple</li>
 *   <li class="orange">Orange</li>
 *   <li class="pear">Pear</li>
 * </ul>
 * ```
 */
declare abstract class Cheerio<T> implements ArrayLike<T> {
    length: number;
    [index: number]: T;
    options: InternalOptions;
    /**
     * The root of the document. Can be set by using the `root` argument of the
     * constructor.
     *
     * @private
     */
    _root: Cheerio<Document_2> | null;
    /**
     * Instance of cheerio. Methods are specified in the modules. Usage of this
     * constructor is not recommended. Please use `$.load` instead.
     *
     * @private
     * @param elements - The new selection.
     * @param root - Sets the root node.
     * @param options - Options for the instance.
     */
    constructor(elements: ArrayLike<T> | undefined, root: Cheerio<Document_2> | null, options: InternalOptions);
    prevObject: Cheerio<any> | undefined;
    /**
     * Make a cheerio object.
     *
     * @private
     * @param dom - The contents of the new object.
     * @param context - The context of the new object.
     * @returns The new cheerio object.
     */
    abstract _make<T>(dom: ArrayLike<T> | T | string, context?: BasicAcceptedElems<AnyNode>): Cheerio<T>;
    /**
     * Parses some content.
     *
     * @private
     * @param content - Content to parse.
     * @param options - Options for parsing.
     * @param isDocument - Allows parser to be switched to fragment mode.
     * @returns A document containing the `content`.
     */
    abstract _parse(content: string | Document_2 | AnyNode | AnyNode[] | Buffer, options: InternalOptions, isDocument: boolean, context: ParentNode_2 | null): Document_2;
    /**
     * Render an element or a set of elements.
     *
     * @private
     * @param dom - DOM to render.
     * @returns The rendered DOM.
     */
    abstract _render(dom: AnyNode | ArrayLike<AnyNode>): string;
}

declare interface Cheerio<T> extends MethodsType, Iterable<T> {
    cheerio: '[cheerio object]';
    splice: typeof Array.prototype.splice;
}

/**
 * A querying function, bound to a document created from the provided markup.
 *
 * Also provides several helper methods for dealing with the document as a
 * whole.
 */
declare interface CheerioAPI extends StaticType {
    /**
     * This selector method is the starting point for traversing and manipulating
     * the document. Like jQuery, it's the primary method for selecting elements
     * in the document.
     *
     * `selector` searches within the `context` scope, which searches within the
     * `root` scope.
     *
     * @example
     *
     * ```js
     * $('ul .pear').attr('class');
     * //=> pear
     *
     * $('li[class=orange]').html();
     * //=> Orange
     *
     * $('.apple', '#fruits').text();
     * //=> Apple
     * ```
     *
     * Optionally, you can also load HTML by passing the string as the selector:
     *
     * ```js
     * $('<ul id="fruits">...</ul>');
     * ```
     *
     * Or the context:
     *
     * ```js
     * $('ul', '<ul id="fruits">...</ul>');
     * ```
     *
     * Or as the root:
     *
     * ```js
     * $('li', 'ul', '<ul id="fruits">...</ul>');
     * ```
     *
     * @param selector - Either a selector to look for within the document, or the
     *   contents of a new Cheerio instance.
     * @param context - Either a selector to look for within the root, or the
     *   contents of the document to query.
     * @param root - Optional HTML document string.
     */
    <T extends AnyNode, S extends string>(selector?: S | BasicAcceptedElems<T>, context?: BasicAcceptedElems<AnyNode> | null, root?: BasicAcceptedElems<Document_2>, options?: CheerioOptions): Cheerio<S extends SelectorType ? Element_2 : T>;
    /**
     * The root the document was originally loaded with.
     *
     * @private
     */
    _root: Document_2;
    /**
     * The options the document was originally loaded with.
     *
     * @private
     */
    _options: InternalOptions;
    /** Mimic jQuery's prototype alias for plugin authors. */
    fn: typeof Cheerio.prototype;
    /**
     * The `.load` static method defined on the "loaded" Cheerio factory function
     * is deprecated. Users are encouraged to instead use the `load` function
     * exported by the Cheerio module.
     *
     * @deprecated Use the `load` function exported by the Cheerio module.
     * @category Deprecated
     * @example
     *
     * ```js
     * const $ = cheerio.load('<h1>Hello, <span>world</span>.</h1>');
     * ```
     */
    load: ReturnType<typeof getLoad>;
}

/**
 * Options accepted by Cheerio.
 *
 * Please note that parser-specific options are _only recognized_ if the
 * relevant parser is used.
 */
declare interface CheerioOptions extends ParserOptions<Htmlparser2TreeAdapterMap> {
    /**
     * Recommended way of configuring htmlparser2 when wanting to parse XML.
     *
     * This will switch Cheerio to use htmlparser2.
     *
     * @default false
     */
    xml?: HTMLParser2Options | boolean;
    /**
     * Enable xml mode, which will switch Cheerio to use htmlparser2.
     *
     * @deprecated Please use the `xml` option instead.
     * @default false
     */
    xmlMode?: boolean;
    /** The base URI for the document. Used to resolve the `href` and `src` props. */
    baseURI?: string | URL;
    /**
     * Is the document in quirks mode?
     *
     * This will lead to `.className` and `#id` being case-insensitive.
     *
     * @default false
     */
    quirksMode?: Options['quirksMode'];
    /**
     * Extension point for pseudo-classes.
     *
     * Maps from names to either strings of functions.
     *
     * - A string value is a selector that the element must match to be selected.
     * - A function is called with the element as its first argument, and optional
     *   parameters second. If it returns true, the element is selected.
     *
     * @example
     *
     * ```js
     * const $ = cheerio.load(
     *   '<div class="foo"></div><div data-bar="boo"></div>',
     *   {
     *     pseudos: {
     *       // `:foo` is an alias for `div.foo`
     *       foo: 'div.foo',
     *       // `:bar(val)` is equivalent to `[data-bar=val s]`
     *       bar: (el, val) => el.attribs['data-bar'] === val,
     *     },
     *   },
     * );
     *
     * $(':foo').length; // 1
     * $('div:bar(boo)').length; // 1
     * $('div:bar(baz)').length; // 0
     * ```
     */
    pseudos?: Options['pseudos'];
}

declare type ChildNode_2 = Text_2 | Comment_2 | ProcessingInstruction_2 | Element_2 | CDATA | Document_2;

/**
 * Gets the element children of each element in the set of matched elements.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('#fruits').children().length;
 * //=> 3
 *
 * $('#fruits').children('.pear').text();
 * //=> Pear
 * ```
 *
 * @param selector - If specified filter for children.
 * @returns The children.
 * @see {@link https://api.jquery.com/children/}
 */
declare const children: <T extends AnyNode>(this: Cheerio<T>, selector?: AcceptedFilters<Element_2>) => Cheerio<Element_2>;

/**
 * Clone the cheerio object.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * const moreFruit = $('#fruits').clone();
 * ```
 *
 * @returns The cloned object.
 * @see {@link https://api.jquery.com/clone/}
 */
declare function clone<T extends AnyNode>(this: Cheerio<T>): Cheerio<T>;

/**
 * For each element in the set, get the first element that matches the selector
 * by testing the element itself and traversing up through its ancestors in the
 * DOM tree.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('.orange').closest();
 * //=> []
 *
 * $('.orange').closest('.apple');
 * // => []
 *
 * $('.orange').closest('li');
 * //=> [<li class="orange">Orange</li>]
 *
 * $('.orange').closest('#fruits');
 * //=> [<ul id="fruits"> ... </ul>]
 * ```
 *
 * @param selector - Selector for the element to find.
 * @returns The closest nodes.
 * @see {@link https://api.jquery.com/closest/}
 */
declare function closest<T extends AnyNode>(this: Cheerio<T>, selector?: AcceptedFilters<Element_2>): Cheerio<AnyNode>;

/**
 * Comments within the document.
 */
declare class Comment_2 extends DataNode {
    type: ElementType.Comment;
    get nodeType(): 8;
}

export declare const compact: typeof compact_2;

/** Drops the state branch's git history. That is also the backup of its files, so each is checked first. */
declare function compact_2({ cwd, stateBranch, dryRun }?: CompactOptions): Promise<CompactReport>;

export declare interface CompactOptions extends JobOptions {
    /** The branch of `origin`. Default: `sitespec-state`. */
    stateBranch?: string | boolean;
    /** Only check that it is safe. */
    dryRun?: boolean;
}

export declare interface CompactReport {
    branch: string;
    dryRun: boolean;
    /** How many sites were checked and kept. */
    sites: number;
    /** The branch's commit before and after. They have the same files. */
    before: string;
    after: string;
}

/**
 * sitespec.yml: settings for the repository, never extraction rules.
 * @schema config
 */
export declare interface Config {
    /** Where things are, relative to this file. */
    folders?: Folders;
    /** An e-mail address or URL where shops can reach you. It is sent in the User-Agent. */
    contact?: string;
    /** The team's own sheet of URLs, as CSV, relative to this file. Each spec takes the rows of its own hosts, and every row has a line in the export. */
    watchlist?: string;
    /** For every spec that does not say otherwise. */
    defaults?: Defaults;
    /** How many fixtures a changed spec needs. */
    fixtures?: FixtureSettings;
    /** How pages are fetched, for every site. */
    fetch?: FetchSettings;
    /** How long the monitor keeps things. */
    retention?: RetentionSettings;
    /** Webhooks, such as Slack's, and what each is told of. */
    notify?: Hook[];
    /** How drift issues are filed. */
    issues?: IssueSettings;
    /** How the page that `status --html` writes compares products. */
    status_page?: StatusPageSettings;
}

declare const confirm_2: typeof confirm_3;
export { confirm_2 as confirm }

/** Publishes, at once and exactly as they were read, values that were waiting for a person's word. */
declare function confirm_3(options: ConfirmSeveralOptions): Promise<ConfirmReport[]>;

declare function confirm_3(options: ConfirmOptions): Promise<ConfirmReport>;

export declare interface ConfirmOptions extends Request_2 {
    /** A name or a path. */
    spec: string;
}

export declare interface ConfirmReport {
    spec: string;
    dryRun: boolean;
    /** The blocked run that is now published, and what had blocked it. */
    publishedRun?: {
        runId: string;
        blocks: Block[];
    };
    released: HeldValue[];
    /** The alerts whose change is now the site's normal. */
    accepted: string[];
    /** How many values are still held. */
    stillHeld: number;
    /** Why the last run is still not published. */
    stillBlocked: Block[];
}

export declare interface ConfirmSeveralOptions extends Request_2 {
    /** Each id is confirmed wherever it is waiting. If any site refuses, none is changed. */
    specs: string[];
}

/**
 * Checks to see if the `contained` DOM element is a descendant of the
 * `container` DOM element.
 *
 * @category Static
 * @param container - Potential parent node.
 * @param contained - Potential child node.
 * @returns Indicates if the nodes contain one another.
 * @alias Cheerio.contains
 * @see {@link https://api.jquery.com/jQuery.contains/}
 */
declare function contains(container: AnyNode, contained: AnyNode): boolean;

/**
 * Gets the children of each element in the set of matched elements, including
 * text and comment nodes.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('#fruits').contents().length;
 * //=> 3
 * ```
 *
 * @returns The children.
 * @see {@link https://api.jquery.com/contents/}
 */
declare function contents<T extends AnyNode>(this: Cheerio<T>): Cheerio<AnyNode>;

/** candidates = accepted + rejected; accepted = staged + duplicates + conflicts; staged = new + changed + unchanged + held. */
export declare interface Counts {
    /** Pages asked for. */
    pages: number;
    /** Pages whose outcome was `ok` or `empty`. */
    validPages: number;
    /** Those of them that the shop said were not modified. Absent where there are none. */
    notModified?: number;
    retries: number;
    candidates: number;
    accepted: number;
    rejected: number;
    duplicates: number;
    /** Records that share an identity and differ. None of them is staged. */
    conflicts: number;
    staged: number;
    new: number;
    changed: number;
    unchanged: number;
    held: number;
    /** Published records that the run did not find, apart from those that are gone. */
    notSeen: number;
    gone: number;
}

declare interface CrossCheck {
    /**
     * The relative gap that amounts may have: 0.01 is 1%.
     * @default 0
     * @minimum 0
     */
    tolerance?: number;
}

declare namespace Css {
    export {
        css
    }
}

/**
 * Get the value of a style property for the first element in the set of matched
 * elements.
 *
 * @category CSS
 * @param names - Optionally the names of the properties of interest.
 * @returns A map of all of the style properties.
 * @see {@link https://api.jquery.com/css/}
 */
declare function css<T extends AnyNode>(this: Cheerio<T>, names?: string[]): Record<string, string> | undefined;

/**
 * Get the value of a style property for the first element in the set of matched
 * elements.
 *
 * @category CSS
 * @param name - The name of the property.
 * @returns The property value for the given name.
 * @see {@link https://api.jquery.com/css/}
 */
declare function css<T extends AnyNode>(this: Cheerio<T>, name: string): string | undefined;

/**
 * Set one CSS property for every matched element.
 *
 * @category CSS
 * @param prop - The name of the property.
 * @param val - The new value.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/css/}
 */
declare function css<T extends AnyNode>(this: Cheerio<T>, prop: string, val: string | ((this: Element_2, i: number, style: string) => string | undefined)): Cheerio<T>;

/**
 * Set multiple CSS properties for every matched element.
 *
 * @category CSS
 * @param map - A map of property names and values.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/css/}
 */
declare function css<T extends AnyNode>(this: Cheerio<T>, map: Record<string, string>): Cheerio<T>;

/**
 * Method for getting data attributes, for only the first element in the matched
 * set.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('<div data-apple-color="red"></div>').data('apple-color');
 * //=> 'red'
 * ```
 *
 * @param name - Name of the data attribute.
 * @returns The data attribute's value, or `undefined` if the attribute does not
 *   exist.
 * @see {@link https://api.jquery.com/data/}
 */
declare function data<T extends AnyNode>(this: Cheerio<T>, name: string): unknown;

/**
 * Method for getting all of an element's data attributes, for only the first
 * element in the matched set.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('<div data-apple-color="red"></div>').data();
 * //=> { appleColor: 'red' }
 * ```
 *
 * @returns A map with all of the data attributes.
 * @see {@link https://api.jquery.com/data/}
 */
declare function data<T extends AnyNode>(this: Cheerio<T>): Record<string, unknown>;

/**
 * Method for setting data attributes, for only the first element in the matched
 * set.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * const apple = $('.apple').data('kind', 'mac');
 *
 * apple.data('kind');
 * //=> 'mac'
 * ```
 *
 * @param name - Name of the data attribute.
 * @param value - The new value.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/data/}
 */
declare function data<T extends AnyNode>(this: Cheerio<T>, name: string, value: unknown): Cheerio<T>;

/**
 * Method for setting multiple data attributes at once, for only the first
 * element in the matched set.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * const apple = $('.apple').data({ kind: 'mac' });
 *
 * apple.data('kind');
 * //=> 'mac'
 * ```
 *
 * @param values - Map of names to values.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/data/}
 */
declare function data<T extends AnyNode>(this: Cheerio<T>, values: Record<string, unknown>): Cheerio<T>;

/**
 * A node that contains some data.
 */
declare abstract class DataNode extends Node_2 {
    data: string;
    /**
     * @param data The content of the data node
     */
    constructor(data: string);
    /**
     * Same as {@link data}.
     * [DOM spec](https://dom.spec.whatwg.org)-compatible alias.
     */
    get nodeValue(): string;
    set nodeValue(data: string);
}

/** `paused`: the run reached its deadline. The product pages that it read are published, and the next run resumes. */
declare type Decision = "published" | "blocked" | "paused";

declare interface Defaults {
    gate?: GateSettings;
    drift?: DriftSettings;
    /** The pace, and how pages are asked for. */
    source?: SourceDefaults;
}

export declare interface Delivery {
    /** The name of its variable. */
    hook: string;
    /** `due`: a dry run would have sent it. `failed`: it waits for the next run. */
    outcome: "sent" | "failed" | "due";
    id: string;
    text: string;
    changes: number;
    alerts: number;
}

export declare const demo: typeof demo_2;

/** The whole loop, offline, on built-in shops. Every result comes from the real commands. */
declare function demo_2({ keep, html, onStep }?: DemoOptions): Promise<DemoReport>;

export declare interface DemoOptions {
    /** Leave the scratch repository in place. */
    keep?: boolean;
    /** The folder for the status page, which always stays. Default: a new one among the temporary files. */
    html?: string;
    /** Gets each step as soon as it has run. */
    onStep?(step: DemoStep): void;
}

export declare interface DemoReport {
    steps: DemoStep[];
    /** The status page's `index.html`. */
    page: string;
    /** Where they were kept: the scratch repository of the redesigned shop, and that of the five which the page shows. */
    folder?: string;
    market?: string;
}

export declare type DemoResult = {
    check: CheckReport;
} | {
    monitor: MonitorReport;
} | {
    issue: IssueText;
} | {
    repair: RepairReport;
} | {
    hook: HookPayload;
} | {
    status: StatusReport;
};

/** One scene: what happens, the command that a user would run, and what it really gave. */
export declare type DemoStep = {
    story: string;
    command?: string;
} & DemoResult;

/** One finding, rendered for every surface. Backticks in `message` and `help` mark code: see `quote`. */
export declare interface Diagnostic extends Location_2 {
    /**
     * Stable, and an anchor in docs/reference/diagnostics.md. Later releases may add codes.
     * @asType string
     */
    code: DiagnosticCode;
    severity: Severity;
    message: string;
    /** The remedy. */
    help?: string;
}

/**
 * Every code has an entry in docs/reference/diagnostics.md, and test/reference.test.ts holds the two together.
 * The Action reports a blocked site under the rule that blocked it.
 */
export declare type DiagnosticCode = GateRule | "action-not-named" | "assertions-removed" | "base-broken" | "base-fixture-unreadable" | "base-not-fetched" | "base-not-found" | "button-may-be-disabled" | "cannot-edit" | "catalogue-incomplete" | "changelog-mismatch" | "changelog-not-updated" | "changelog-rewritten" | "changes-incomplete" | "checkpoints-not-saved" | "conflicting-options" | "currency-unknown" | "cut-by-comment" | "duplicate-config" | "duplicate-fixture" | "duplicate-key" | "duplicate-spec" | "duplicate-strategy" | "empty-file" | "empty-message" | "evidence-refused" | "example-disputed" | "example-not-found" | "expectation-failed" | "expected-without-page" | "extends-too-deep" | "fetch-failed" | "file-error" | "file-not-found" | "file-too-large" | "fixture-deleted" | "fixture-ignored" | "fixture-retired" | "fixture-unreadable" | "fixtures-not-fetched" | "fixtures-without-spec" | "folder-not-found" | "git-failed" | "git-missing" | "github-bad-token" | "github-issues-disabled" | "github-not-found" | "github-not-named" | "github-permission" | "github-pull-requests-forbidden" | "github-rate-limit" | "github-refused" | "github-unavailable" | "history-not-kept" | "hook-failed" | "hook-not-set" | "hook-notes-damaged" | "hooks-postponed" | "identity-conflict" | "invalid-action" | "invalid-branch" | "invalid-changelog" | "invalid-example" | "invalid-field-name" | "invalid-gzip" | "invalid-header" | "invalid-input" | "invalid-literal" | "invalid-name" | "invalid-option" | "invalid-path" | "invalid-plugin" | "invalid-regex" | "invalid-report" | "invalid-repository" | "invalid-selector" | "invalid-shard" | "invalid-time" | "invalid-url" | "invalid-url-list" | "invalid-value" | "invalid-xpath" | "issues-deferred" | "lfs-pointer" | "links-not-found" | "listing-without-identity" | "major-bump-required" | "min-above-max" | "misnamed-fixture" | "missing-key" | "next-page-unknown" | "no-catalogue" | "no-checkout" | "no-evidence" | "no-fields" | "no-fixtures" | "no-hooks" | "no-origin" | "no-pages" | "no-records" | "no-source" | "no-specs" | "no-state" | "no-state-branch" | "no-values-found" | "no-watch-list" | "not-a-git-repository" | "not-a-state-branch" | "not-default-branch" | "not-held" | "not-last-run" | "not-our-page" | "nothing-named" | "nothing-to-restore" | "option-without-effect" | "other-watch-list" | "outdated-rerun" | "over-limit" | "page-role-unstated" | "parent-reads-listings" | "path-outside" | "paused" | "plugin-error" | "plugin-not-repairable" | "primary-never-wins" | "push-failed" | "python-regex" | "records-changed" | "records-disputed" | "records-not-found" | "records-regressed" | "regex-without-group" | "renamed-from-existing" | "repair-failed" | "repair-not-verified" | "replay-crashed" | "reserved-header" | "rule-loosened" | "run-not-published" | "secret-for-many-hosts" | "secret-in-spec" | "site-unknown" | "spec-deleted" | "spec-disabled" | "spec-enabled" | "spec-exists" | "spec-in-subfolder" | "spec-renamed" | "specs-in-several-folders" | "state-conflict" | "state-corrupt" | "state-locked" | "state-not-fetched" | "state-not-saved" | "state-refused" | "state-too-new" | "stored-into-live" | "strategy-out-of-scope" | "symbolic-link" | "too-few-fixtures" | "trigger-cannot-fire" | "two-sources" | "two-states" | "uncovered-rows" | "unexpected-error" | "unknown-code" | "unknown-column" | "unknown-event" | "unknown-field" | "unknown-key" | "unknown-locale" | "unknown-option" | "unknown-parent" | "unknown-record" | "unknown-run" | "unknown-spec" | "unreachable-strategy" | "unrelated-hosts" | "unsafe-event" | "url-not-allowed" | "usage" | "version-not-bumped" | "workflow-kept" | "wrong-type" | "yaml-syntax" | "yaml-too-complex";

/** One thing that the candidate spec reads otherwise than the base's. */
export declare interface Difference {
    fixture: string;
    /** The record's identity; null where the difference concerns the page. */
    record: string | null;
    /** A field's name, or `(record)`, `(page)`, `(next)` or `(follow)`. */
    field: string;
    kind: DifferenceKind;
    before: Value;
    after: Value;
    /** The candidate's expected file states the new result. */
    accepted: boolean;
    /** The winning strategies, as `<type> #<position from 1>`. */
    strategyBefore?: string;
    strategyAfter?: string;
    /** Why a record or page no longer reads, or why the page disputes what the candidate read first. */
    reason?: string;
    /** What the disputed amount really is. */
    role?: AmountRole;
    /** The change deleted, retired or edited this fixture; this is the page as the base had it. */
    asOnBase?: true;
}

export declare type DifferenceKind = "regressed" | "changed" | "disputed" | "fixed" | "added" | "removed" | "strategy";

/**
 * The root node of the document.
 */
declare class Document_2 extends NodeWithChildren {
    type: ElementType.Root;
    get nodeType(): 9;
    /** [Document mode](https://dom.spec.whatwg.org/#concept-document-limited-quirks) (parse5 only). */
    "x-mode"?: "no-quirks" | "quirks" | "limited-quirks";
}

/**
 * The mode of the document.
 *
 * @see {@link https://dom.spec.whatwg.org/#concept-document-limited-quirks}
 */
declare enum DOCUMENT_MODE {
    NO_QUIRKS = "no-quirks",
    QUIRKS = "quirks",
    LIMITED_QUIRKS = "limited-quirks"
}

declare interface DomHandlerOptions {
    /**
     * Add a `startIndex` property to nodes.
     * When the parser is used in a non-streaming fashion, `startIndex` is an integer
     * indicating the position of the start of the node in the document.
     *
     * @default false
     */
    withStartIndices?: boolean;
    /**
     * Add an `endIndex` property to nodes.
     * When the parser is used in a non-streaming fashion, `endIndex` is an integer
     * indicating the position of the end of the node in the document.
     *
     * @default false
     */
    withEndIndices?: boolean;
    /**
     * Treat the markup as XML.
     *
     * @default false
     */
    xmlMode?: boolean;
}

declare interface DomSerializerOptions {
    /**
     * Print an empty attribute's value.
     *
     * @default xmlMode
     * @example With <code>emptyAttrs: false</code>: <code>&lt;input checked&gt;</code>
     * @example With <code>emptyAttrs: true</code>: <code>&lt;input checked=""&gt;</code>
     */
    emptyAttrs?: boolean;
    /**
     * Print self-closing tags for tags without contents.
     *
     * @default xmlMode
     * @example With <code>selfClosingTags: false</code>: <code>&lt;foo&gt;&lt;/foo&gt;</code>
     * @example With <code>selfClosingTags: true</code>: <code>&lt;foo /&gt;</code>
     */
    selfClosingTags?: boolean;
    /**
     * Treat the input as an XML document; enables the `emptyAttrs` and `selfClosingTags` options.
     *
     * If the value is `"foreign"`, it will try to correct mixed-case attribute names.
     *
     * @default false
     */
    xmlMode?: boolean | "foreign";
    /**
     * Encode characters that are either reserved in HTML or XML.
     *
     * If `xmlMode` is `true` or the value not `'utf8'`, characters outside of the utf8 range will be encoded as well.
     *
     * @default `decodeEntities`
     */
    encodeEntities?: boolean | "utf8";
    /**
     * Option inherited from parsing; will be used as the default value for `encodeEntities`.
     *
     * @default true
     */
    decodeEntities?: boolean;
}

declare interface DraftedField {
    name: string;
    type: FieldType;
    /** How many records the pages hold, and for how many of them this field's value was known. */
    records: number;
    known: number;
    /** `reads` counts all records; `right` and `wrong`, those with a known value. */
    strategies: {
        strategy: SuggestedStrategy;
        primary: boolean;
        reads: number;
        right: number;
        wrong: number;
    }[];
}

/** One host of the watch list that had no spec. */
export declare interface DraftedSite {
    site: string;
    name: string;
    rows: number;
    /** Absent where nothing was written. `problems` then says why. */
    draft?: DraftReport;
    problems: Diagnostic[];
}

export declare interface DraftReport {
    name: string;
    /** The spec that was written. */
    file: string;
    pages: number;
    /** The fixtures that were added for the URLs given. */
    archived: string[];
    locale?: string;
    /** How the products were found from a home page, and why the ways before that one were of no use. */
    catalogue?: {
        source: CatalogueSource;
        summary: string;
        passedOver: {
            source: CatalogueSource;
            reason: string;
        }[];
    };
    fields: DraftedField[];
    /** The first record that the draft reads on each of the first few pages. */
    samples: {
        page: string;
        data: RecordData;
    }[];
    /** Fields that no strategy reads. They are not in the spec. */
    missing: string[];
    /** Pages that could not be fetched, or that are walls. */
    unused: UnusedPage[];
    /** Pages on which the draft gives something other than their expected file states, or no valid record. */
    failing: UnusedPage[];
    /** What lint says of the draft, and what else to look at. */
    diagnostics: Diagnostic[];
}

/** What holds for one spec and for a whole sheet of them. */
declare interface DraftRequest {
    /** Default: what the pages declare, where their prices bear it out. */
    locale?: string;
    /** To send with each request and to write into the spec, each as `Name: value` or `Name: { env: SITESPEC_NAME }`. */
    headers?: string[];
    /** A spec to inherit from. The draft then states only what differs. */
    extends?: string;
    /** One record a variant. Default: for a whole catalogue, and for a sheet that names variants. */
    variants?: boolean;
}

/** When a site counts as drifting. */
declare interface DriftSettings {
    /**
     * How many observations of a field make a full window.
     * @default 200
     * @asType integer
     * @minimum 5
     */
    window?: number;
    /**
     * Alert when primary strategies win less than this share of a full window.
     * @default 0.85
     * @minimum 0
     * @maximum 1
     */
    min_primary_rate?: number;
    /**
     * Published data is stale after this many hours. Default: 72, or three times the usual gap between runs if that is longer.
     * @exclusiveMinimum 0
     */
    max_age_hours?: number;
}

/**
 * Iterates over a cheerio object, executing a function for each matched
 * element. When the callback is fired, the function is fired in the context of
 * the DOM element, so `this` refers to the current element, which is equivalent
 * to the function parameter `element`. To break out of the `each` loop early,
 * return with `false`.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * const fruits = [];
 *
 * $('li').each(function (i, elem) {
 *   fruits[i] = $(this).text();
 * });
 *
 * fruits.join(', ');
 * //=> Apple, Orange, Pear
 * ```
 *
 * @param fn - Function to execute.
 * @returns The instance itself, useful for chaining.
 * @see {@link https://api.jquery.com/each/}
 */
declare function each<T>(this: Cheerio<T>, fn: (this: T, i: number, el: T) => void | boolean): Cheerio<T>;

/**
 * An element within the DOM.
 */
declare class Element_2 extends NodeWithChildren {
    name: string;
    attribs: {
        [name: string]: string;
    };
    type: ElementType.Tag | ElementType.Script | ElementType.Style;
    /**
     * @param name Name of the tag, eg. `div`, `span`.
     * @param attribs Object mapping attribute names to attribute values.
     * @param children Children of the node.
     */
    constructor(name: string, attribs: {
        [name: string]: string;
    }, children?: ChildNode_2[], type?: ElementType.Tag | ElementType.Script | ElementType.Style);
    get nodeType(): 1;
    /**
     * `parse5` source code location info, with start & end tags.
     *
     * Available if parsing with parse5 and location info is enabled.
     */
    sourceCodeLocation?: TagSourceCodeLocation | null;
    /**
     * Same as {@link name}.
     * [DOM spec](https://dom.spec.whatwg.org)-compatible alias.
     */
    get tagName(): string;
    set tagName(name: string);
    get attributes(): Attribute_2[];
    /** Element namespace (parse5 only). */
    namespace?: string;
    /** Element attribute namespaces (parse5 only). */
    "x-attribsNamespace"?: Record<string, string>;
    /** Element attribute namespace-related prefixes (parse5 only). */
    "x-attribsPrefix"?: Record<string, string>;
}

declare interface ElementLocation extends LocationWithAttributes {
    /** Element's start tag location info. */
    startTag?: Location_3;
    /**
     * Element's end tag location info.
     * This property is undefined, if the element has no closing tag.
     */
    endTag?: Location_3;
}

/** Types of elements found in htmlparser2's DOM */
declare enum ElementType {
    /** Type for the root element of a document */
    Root = "root",
    /** Type for Text */
    Text = "text",
    /** Type for <? ... ?> */
    Directive = "directive",
    /** Type for <!-- ... --> */
    Comment = "comment",
    /** Type for <script> tags */
    Script = "script",
    /** Type for <style> tags */
    Style = "style",
    /** Type for Any tag */
    Tag = "tag",
    /** Type for <![CDATA[ ... ]]> */
    CDATA = "cdata",
    /** Type for <!doctype ...> */
    Doctype = "doctype"
}

/**
 * Removes all children from each item in the selection. Text nodes and comment
 * nodes are left as is.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('ul').empty();
 * $.html();
 * //=>  <ul id="fruits"></ul>
 * ```
 *
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/empty/}
 */
declare function empty<T extends AnyNode>(this: Cheerio<T>): Cheerio<T>;

/** For a listing's page that shows no products: whether its `page.require` markers say that it is still a listing. */
declare type EmptyListing = "markers match" | "marker missing" | "no markers";

/**
 * End the most recent filtering operation in the current chain and return the
 * set of matched elements to its previous state.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('li').eq(0).end().length;
 * //=> 3
 * ```
 *
 * @returns The previous state of the set of matched elements.
 * @see {@link https://api.jquery.com/end/}
 */
declare function end<T>(this: Cheerio<T>): Cheerio<AnyNode>;

/**
 * Reduce the set of matched elements to the one at the specified index. Use
 * `.eq(-i)` to count backwards from the last selected element.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('li').eq(0).text();
 * //=> Apple
 *
 * $('li').eq(-1).text();
 * //=> Pear
 * ```
 *
 * @param i - Index of the element to select.
 * @returns The element at the `i`th position.
 * @see {@link https://api.jquery.com/eq/}
 */
declare function eq<T>(this: Cheerio<T>, i: number): Cheerio<T>;

declare enum ERR {
    controlCharacterInInputStream = "control-character-in-input-stream",
    noncharacterInInputStream = "noncharacter-in-input-stream",
    surrogateInInputStream = "surrogate-in-input-stream",
    nonVoidHtmlElementStartTagWithTrailingSolidus = "non-void-html-element-start-tag-with-trailing-solidus",
    endTagWithAttributes = "end-tag-with-attributes",
    endTagWithTrailingSolidus = "end-tag-with-trailing-solidus",
    unexpectedSolidusInTag = "unexpected-solidus-in-tag",
    unexpectedNullCharacter = "unexpected-null-character",
    unexpectedQuestionMarkInsteadOfTagName = "unexpected-question-mark-instead-of-tag-name",
    invalidFirstCharacterOfTagName = "invalid-first-character-of-tag-name",
    unexpectedEqualsSignBeforeAttributeName = "unexpected-equals-sign-before-attribute-name",
    missingEndTagName = "missing-end-tag-name",
    unexpectedCharacterInAttributeName = "unexpected-character-in-attribute-name",
    unknownNamedCharacterReference = "unknown-named-character-reference",
    missingSemicolonAfterCharacterReference = "missing-semicolon-after-character-reference",
    unexpectedCharacterAfterDoctypeSystemIdentifier = "unexpected-character-after-doctype-system-identifier",
    unexpectedCharacterInUnquotedAttributeValue = "unexpected-character-in-unquoted-attribute-value",
    eofBeforeTagName = "eof-before-tag-name",
    eofInTag = "eof-in-tag",
    missingAttributeValue = "missing-attribute-value",
    missingWhitespaceBetweenAttributes = "missing-whitespace-between-attributes",
    missingWhitespaceAfterDoctypePublicKeyword = "missing-whitespace-after-doctype-public-keyword",
    missingWhitespaceBetweenDoctypePublicAndSystemIdentifiers = "missing-whitespace-between-doctype-public-and-system-identifiers",
    missingWhitespaceAfterDoctypeSystemKeyword = "missing-whitespace-after-doctype-system-keyword",
    missingQuoteBeforeDoctypePublicIdentifier = "missing-quote-before-doctype-public-identifier",
    missingQuoteBeforeDoctypeSystemIdentifier = "missing-quote-before-doctype-system-identifier",
    missingDoctypePublicIdentifier = "missing-doctype-public-identifier",
    missingDoctypeSystemIdentifier = "missing-doctype-system-identifier",
    abruptDoctypePublicIdentifier = "abrupt-doctype-public-identifier",
    abruptDoctypeSystemIdentifier = "abrupt-doctype-system-identifier",
    cdataInHtmlContent = "cdata-in-html-content",
    incorrectlyOpenedComment = "incorrectly-opened-comment",
    eofInScriptHtmlCommentLikeText = "eof-in-script-html-comment-like-text",
    eofInDoctype = "eof-in-doctype",
    nestedComment = "nested-comment",
    abruptClosingOfEmptyComment = "abrupt-closing-of-empty-comment",
    eofInComment = "eof-in-comment",
    incorrectlyClosedComment = "incorrectly-closed-comment",
    eofInCdata = "eof-in-cdata",
    absenceOfDigitsInNumericCharacterReference = "absence-of-digits-in-numeric-character-reference",
    nullCharacterReference = "null-character-reference",
    surrogateCharacterReference = "surrogate-character-reference",
    characterReferenceOutsideUnicodeRange = "character-reference-outside-unicode-range",
    controlCharacterReference = "control-character-reference",
    noncharacterCharacterReference = "noncharacter-character-reference",
    missingWhitespaceBeforeDoctypeName = "missing-whitespace-before-doctype-name",
    missingDoctypeName = "missing-doctype-name",
    invalidCharacterSequenceAfterDoctypeName = "invalid-character-sequence-after-doctype-name",
    duplicateAttribute = "duplicate-attribute",
    nonConformingDoctype = "non-conforming-doctype",
    missingDoctype = "missing-doctype",
    misplacedDoctype = "misplaced-doctype",
    endTagWithoutMatchingOpenElement = "end-tag-without-matching-open-element",
    closingOfElementWithOpenChildElements = "closing-of-element-with-open-child-elements",
    disallowedContentInNoscriptInHead = "disallowed-content-in-noscript-in-head",
    openElementsLeftAfterEof = "open-elements-left-after-eof",
    abandonedHeadElementChild = "abandoned-head-element-child",
    misplacedStartTagForHeadElement = "misplaced-start-tag-for-head-element",
    nestedNoscriptInHead = "nested-noscript-in-head",
    eofInElementThatCanContainOnlyText = "eof-in-element-that-can-contain-only-text"
}

/**
 * <page>.expected.yml: where an archived page came from, and what it must give.
 * @schema expected
 */
export declare interface Expected {
    /**
     * The page's URL.
     * @pattern ^https?://
     */
    url?: string;
    /** The Content-Type header that it was served with. */
    content_type?: string;
    /** The outcome that it must have. */
    outcome?: Outcome;
    /** All of the page's valid records. Only the listed fields are asserted; null asserts that there is no value. */
    records?: ExpectedRecord[];
    /** The URL that `source.next` must find; null on the last page. */
    next?: string | null;
    /** Under `source.follow`: the page is a listing, which gives links and no records. */
    listing?: boolean;
    /** The URLs that `source.follow` must find. This too marks the page as a listing. */
    follow?: string[];
    /** A layout that the site no longer serves: kept, but not replayed. */
    retired?: boolean;
}

declare type ExpectedRecord = Record<string, LiteralValue | null>;

export declare const exportChanges: typeof exportChanges_2;

/** Spec by spec, oldest first, with those of any `confirm` or `restore`. */
declare function exportChanges_2(options?: ExportChangesOptions): Promise<ExportedChange[]>;

export declare interface ExportChangesOptions extends SharedOptions {
    /** A time such as `2027-01-31` or `24h`, or a run, after which they begin. Default: those of each site's last run. */
    since?: string;
}

/** A line of `sitespec export --changes`. */
export declare interface ExportedChange extends Change {
    spec: string;
    /** The URL of its row, exactly as the sheet has it. */
    sheetUrl?: string;
}

/** A line of `sitespec export --quarantine`. */
export declare interface ExportedFailure extends Quarantined {
    spec: string;
}

/**
 * A line of `sitespec export`. A record has one for each of its rows in a sheet. `version`, `seenAt` and `runId` tell when `data` was last read from the site.
 * @schema exported-record
 */
export declare interface ExportedRecord extends Pick<Values, "provenance"> {
    /** Empty, like `version`, for a row of the watch list that no spec takes. */
    spec: string;
    version: string;
    /** The version of the spec that it extends. */
    parentVersion?: string;
    id: string;
    url: string;
    status: ExportStatus;
    /** The last good values. Where there have been none, this and the next three are null. */
    data: RecordData | null;
    seenAt: string | null;
    runId: string | null;
    /** When `data` last changed. */
    changedAt: string | null;
    missingSince?: string;
    /** Why it is not `seen`: a sentence for `held` and `stale`, else the category of the failure, where that is known. */
    reason?: string;
    /** For `never_seen`: the failure in words. */
    message?: string;
    /** The fields of `data` that the page disputes, and that a person has confirmed. */
    accepted?: string[];
    /** The other columns of its row in the watch list or in `urls_file`. */
    columns?: Record<string, string>;
    /** The URL of its row, exactly as the sheet has it. */
    sheetUrl?: string;
    /** What the site shows instead, until `confirm` releases it, and the fields that it is held for. */
    held?: Values & {
        fields: string[];
    };
}

export declare interface ExportOptions extends SharedOptions {
    /** The records as they were published then: a time such as `2027-01-31` or `7d`, or a run's id. */
    at?: string;
}

export declare const exportRecords: typeof exportRecords_2;

/** Each spec's published records by id, then its rows and URLs that have none. `writeExport` does without holding them all. */
declare function exportRecords_2(options?: ExportOptions): Promise<ExportedRecord[]>;

/** Only `seen` records are current. */
export declare type ExportStatus = RecordStatus | "stale" | "never_seen";

export declare const extract: typeof extract_4;

declare namespace Extract_2 {
    export {
        extract_2 as extract,
        ExtractMap,
        ExtractedMap
    }
}

/**
 * Extract multiple values from a document, and store them in an object.
 *
 * @param map - An object containing key-value pairs. The keys are the names of
 *   the properties to be created on the object, and the values are the
 *   selectors to be used to extract the values.
 * @returns An object containing the extracted values.
 */
declare function extract_2<M extends ExtractMap, T extends AnyNode>(this: Cheerio<T>, map: M): ExtractedMap<M>;

/**
 * Extract multiple values from a document, and store them in an object.
 *
 * @category Static
 * @param map - An object containing key-value pairs. The keys are the names of
 *   the properties to be created on the object, and the values are the
 *   selectors to be used to extract the values.
 * @returns An object containing the extracted values.
 */
declare function extract_3<M extends ExtractMap>(this: CheerioAPI, map: M): ExtractedMap<M>;

/** Reads records from pages, in the order given. */
declare function extract_4(options: ExtractOptions): Promise<(PageResult | UnfetchedPage)[]>;

declare interface ExtractDescriptor {
    selector: string;
    value?: string | ExtractDescriptorFn | ExtractMap;
}

declare type ExtractDescriptorFn = (el: Element_2, key: string, obj: Record<string, unknown>) => unknown;

declare type ExtractedMap<M extends ExtractMap> = {
    [key in keyof M]: ExtractedValue<M[key]>;
};

export declare interface ExtractedRecord {
    /** The identity fields' values joined by `|`, else the page's URL, else its file name. Null when one is missing. */
    id: string | null;
    /** A variant's own address, under `records.each: { type: auto }`. */
    url?: string;
    valid: boolean;
    /** Valid, but an optional field has no value. */
    degraded: boolean;
    /** The version of the spec that read it. */
    version: string;
    /** SHA-256 of `data` as canonical JSON. */
    hash: string;
    /** Every field of the spec. A value that was rejected is null here, and described in `errors`. */
    data: RecordData;
    provenance: Record<string, Provenance>;
    errors: Rejection[];
}

declare type ExtractedValue<V extends ExtractValue> = V extends [
string | ExtractDescriptor
] ? NonNullable<ExtractedValue<V[0]>>[] : V extends string ? string | undefined : V extends ExtractDescriptor ? V['value'] extends infer U ? U extends ExtractMap ? ExtractedMap<U> | undefined : U extends ExtractDescriptorFn ? ReturnType<U> | undefined : ReturnType<typeof prop> | undefined : never : never;

/** Gives one candidate for each record on the page. It should depend on nothing but the page, so that replays agree. */
export declare type ExtractHook = (page: PluginPage) => Promise<Candidate[]> | Candidate[];

declare type ExtractMap = Record<string, ExtractValue>;

export declare interface ExtractOptions extends JobOptions {
    /** A name or a path. */
    spec: string;
    /** Each a file, the name of one of the spec's fixtures, a URL, or a page in memory. */
    pages: (string | PageInput)[];
    /** Where the files came from. Default: the `url` of a fixture's expected file. */
    url?: string;
    /** Run every strategy, and say how each did. */
    explain?: boolean;
    /** Read the pages as listings, for the links of `source.follow`. Default: those among `source.urls` are. */
    listing?: boolean;
    /** Gets each result as soon as there is one. */
    onPage?(result: PageResult | UnfetchedPage): void;
}

declare type ExtractValue = string | ExtractDescriptor | [string | ExtractDescriptor];

export declare function failsCheck({ kind, accepted }: Difference): boolean;

/** A page that failed, or a record that was rejected. */
export declare interface Failure {
    category: FailureCategory;
    url: string;
    message: string;
    /** The selector or wall sign that decided it. */
    marker?: string;
    /** The HTTP status. */
    status?: number;
    /** The record's identity. */
    id?: string;
    field?: string;
}

export declare type FailureCategory = PageFailureCategory | RejectionCategory | "identity_conflict";

export declare interface FetchContext {
    /**
     * Makes a request under the spec's allow rules, robots.txt, pace, retries, headers and proxy. Rejects with an error
     * that has `category` and `status`; left uncaught, that is the page's failure.
     */
    request(url: string, init?: PluginRequestInit): Promise<PluginResponse>;
    /** The values of the variables in `source.plugin_secrets`. */
    secrets: Record<string, string>;
}

declare type FetchFailureCategory = "timeout" | "connection" | "rate_limited" | "server_error" | "http_error" | "denied" | "gone" | "robots_disallowed" | "url_not_allowed" | "address_refused" | "host_backed_off" | "over_limit" | "proxy_error" | "not_configured" | "render_error" | "plugin_error" | "not_stored";

/** Gets the page for `url`. What it returns is what is read, and what `capture` archives. */
export declare type FetchHook = (url: string, context: FetchContext) => Promise<PluginBody> | PluginBody;

/** The `fetch` section of sitespec.yml. */
declare interface FetchSettings {
    /** Allow host names that resolve to private addresses. Link-local addresses are always refused. */
    allow_private_addresses?: boolean;
    /**
     * Seconds for one request, from connecting to the last byte; also for a page to become ready in the browser.
     * @default 30
     * @exclusiveMinimum 0
     * @maximum 3600
     */
    timeout_s?: number;
    /**
     * How often a time-out, a lost connection, a 429 or a transient 5xx is tried again.
     * @default 3
     * @asType integer
     * @minimum 0
     * @maximum 10
     */
    retries?: number;
    /**
     * Seconds before the first retry, at most. Each further retry doubles it.
     * @default 1
     * @minimum 0
     */
    backoff_s?: number;
    /**
     * The longest wait between two requests. A host that asks for more, by Retry-After or Crawl-delay, is left alone.
     * @default 120
     * @minimum 0
     * @maximum 86400
     */
    max_wait_s?: number;
    /** The Chromium or Chrome program for `source.render`. Default: `SITESPEC_BROWSER`, else the first on the PATH. */
    browser?: string;
}

/** How one field's published value changed. */
declare interface FieldMove {
    field: string;
    /** For an amount that had vanished, the last one before that. */
    before: Value;
    after: Value;
    /** For two numbers in one currency: -0.2 is a fall of 20%. */
    share?: number;
    /** Of `after`, for money. */
    currency?: string;
    /** Only where it is another. */
    currencyBefore?: string;
}

export declare interface FieldRules {
    /** Default: `price` and `*_price` are money; `currency`, `availability` and `url` are themselves; a field with `min` or `max` is a number; the rest are text. */
    type?: FieldType;
    /**
     * Whether a record without this value is rejected.
     * @default false
     */
    required?: boolean | RequiredUnless;
    /**
     * Tried in order: the first whose text reads as the field's type wins. Under `engine: plugin`, the default is `[{ type: plugin }]`.
     * @minItems 1
     */
    strategies?: Strategy[];
    /** Which of a page's amounts a money field reads. It is verified against that, and `auto` reads it. By default `price` is `current` and `list_price` is `former`. */
    role?: "current" | "former" | "net" | "member" | "used" | "unit";
    /**
     * `false` publishes what is read, even where the page speaks against it.
     * @default true
     */
    verify?: boolean;
    /** Run every strategy, and reject the record when they disagree. */
    cross_check?: CrossCheck;
    /** A value that fails rejects the record; no other strategy is tried. */
    validation?: Validation;
    /** For a URL: keep the `#fragment`. */
    keep_fragment?: boolean;
    /** For a URL: parameters to drop, in the query or after `;`, besides `utm_*` and session ids. A trailing `*` matches any ending. */
    drop_params?: string[];
}

/** Any change of the field's published value, or only one that meets all of the conditions given. */
declare interface FieldTrigger {
    /** A field of the specs, such as `price` or `availability`. */
    field: string;
    /**
     * It falls by at least this share: 0.1 is 10%, and 0 is any fall.
     * @minimum 0
     * @exclusiveMaximum 1
     */
    falls?: number;
    /**
     * It rises by at least this share: 0.1 is 10%, and 0 is any rise.
     * @minimum 0
     * @exclusiveMaximum 10
     */
    rises?: number;
    /** It crosses this number, or this column of the watch list, on its way down. */
    below?: number | string;
    /** It crosses this number, or this column of the watch list, on its way up. */
    above?: number | string;
}

export declare type FieldType = "text" | "money" | "number" | "integer" | "boolean" | "date" | "url" | "currency" | "availability";

/**
 * Iterates over a cheerio object, reducing the set of selector elements to
 * those that match the selector or pass the function's test.
 *
 * This is the definition for using type guards; have a look below for other
 * ways to invoke this method. The function is executed in the context of the
 * selected element, so `this` refers to the current element.
 *
 * @category Traversing
 * @example <caption>Function</caption>
 *
 * ```js
 * $('li')
 *   .filter(function (i, el) {
 *     // this === el
 *     return $(this).attr('class') === 'orange';
 *   })
 *   .attr('class'); //=> orange
 * ```
 *
 * @param match - Value to look for, following the rules above.
 * @returns The filtered collection.
 * @see {@link https://api.jquery.com/filter/}
 */
declare function filter<T, S extends T>(this: Cheerio<T>, match: (this: T, index: number, value: T) => value is S): Cheerio<S>;

/**
 * Iterates over a cheerio object, reducing the set of selector elements to
 * those that match the selector or pass the function's test.
 *
 * - When a Cheerio selection is specified, return only the elements contained in
 *   that selection.
 * - When an element is specified, return only that element (if it is contained in
 *   the original selection).
 * - If using the function method, the function is executed in the context of the
 *   selected element, so `this` refers to the current element.
 *
 * @category Traversing
 * @example <caption>Selector</caption>
 *
 * ```js
 * $('li').filter('.orange').attr('class');
 * //=> orange
 * ```
 *
 * @example <caption>Function</caption>
 *
 * ```js
 * $('li')
 *   .filter(function (i, el) {
 *     // this === el
 *     return $(this).attr('class') === 'orange';
 *   })
 *   .attr('class'); //=> orange
 * ```
 *
 * @param match - Value to look for, following the rules above. See
 *   {@link AcceptedFilters}.
 * @returns The filtered collection.
 * @see {@link https://api.jquery.com/filter/}
 */
declare function filter<T, S extends AcceptedFilters<T>>(this: Cheerio<T>, match: S): Cheerio<S extends string ? Element_2 : T>;

declare function filterArray<T>(nodes: T[], match: AcceptedFilters<T>, xmlMode?: boolean, root?: Document_2): Element_2[] | T[];

/** Function signature, for traversal methods. */
declare type FilterFunction<T> = (this: T, i: number, el: T) => boolean;

/**
 * Get the descendants of each element in the current set of matched elements,
 * filtered by a selector, jQuery object, or element.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('#fruits').find('li').length;
 * //=> 3
 * $('#fruits').find($('.apple')).length;
 * //=> 1
 * ```
 *
 * @param selectorOrHaystack - Element to look for.
 * @returns The found elements.
 * @see {@link https://api.jquery.com/find/}
 */
declare function find<T extends AnyNode>(this: Cheerio<T>, selectorOrHaystack?: string | Cheerio<Element_2> | Element_2): Cheerio<Element_2>;

/**
 * Find elements by a specific selector.
 *
 * @private
 * @category Traversing
 * @param selector - Selector to filter by.
 * @param limit - Maximum number of elements to match.
 * @returns The found elements.
 */
declare function _findBySelector<T extends AnyNode>(this: Cheerio<T>, selector: string, limit: number): Cheerio<Element_2>;

/**
 * Will select the first element of a cheerio object.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('#fruits').children().first().text();
 * //=> Apple
 * ```
 *
 * @returns The first element.
 * @see {@link https://api.jquery.com/first/}
 */
declare function first<T extends AnyNode>(this: Cheerio<T>): Cheerio<T>;

declare interface FirstRequest extends PageRequest {
    /** What to ask for. */
    url: string;
}

declare interface FixtureSettings {
    /**
     * The number of distinct pages that a changed spec should have.
     * @default 30
     * @asType integer
     * @minimum 1
     */
    minimum?: number;
    /**
     * What having fewer is.
     * @default "warning"
     */
    below_minimum?: "warning" | "error";
}

export declare interface FleetDraftReport {
    /** `isNew`: sitespec.yml did not name it before. */
    watchList: {
        file: string;
        rows: number;
        isNew: boolean;
    };
    sites: DraftedSite[];
    /** Rows that are of no use. */
    diagnostics: Diagnostic[];
}

declare interface Folders {
    /**
     * The folder of site specs.
     * @default "schemas"
     */
    schemas?: string;
    /**
     * The folder of archived pages.
     * @default "fixtures"
     */
    fixtures?: string;
}

declare namespace Forms {
    export {
        serialize,
        serializeArray
    }
}

/** The version of the gate's rules that made a decision, and the limits that the spec spelled out. */
declare interface GatePolicy extends GateSettings {
    version: number;
}

/** `value_shift` stands only in runs that were stored under version 1 of the policy. */
declare type GateRule = "listing_failed" | "pagination_loop" | "max_pages" | "failed_pages" | "disputed" | "gone_pages" | "gone_listings" | "identity_conflict" | "rejected_rate" | "record_collapse" | "identity_change" | "counts_mismatch" | "invalid_output" | "value_shift" | "could_not_run";

/** Limits on publishing a run, each a share from 0 to 1. Without them, a site is blocked only when the run as a whole cannot be trusted. */
declare interface GateSettings {
    /**
     * Block when more than this share of the records is rejected.
     * @minimum 0
     * @maximum 1
     */
    max_rejected_rate?: number;
    /**
     * Block when more than this share of the product pages failed or is newly gone, or of the listings is newly gone.
     * @minimum 0
     * @maximum 1
     */
    max_failed_page_rate?: number;
    /**
     * Block when the number of records falls by more than this share since the last published run.
     * @minimum 0
     * @maximum 1
     */
    max_record_drop?: number;
    /**
     * Block when more than this share of the published identities gives way to new ones.
     * @minimum 0
     * @maximum 1
     */
    max_identity_change?: number;
}

/**
 * Retrieve one of the elements matched by the Cheerio object, at the `i`th
 * position.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('li').get(0).tagName;
 * //=> li
 * ```
 *
 * @param i - Element to retrieve.
 * @returns The element at the `i`th position.
 * @see {@link https://api.jquery.com/get/}
 */
declare function get<T>(this: Cheerio<T>, i: number): T | undefined;

/**
 * Retrieve all elements matched by the Cheerio object, as an array.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('li').get().length;
 * //=> 3
 * ```
 *
 * @returns All elements matched by the Cheerio object.
 * @see {@link https://api.jquery.com/get/}
 */
declare function get<T>(this: Cheerio<T>): T[];

declare function getLoad(parse: Cheerio<AnyNode>['_parse'], render: (dom: AnyNode | ArrayLike<AnyNode>, options: InternalOptions) => string): (content: string | AnyNode | AnyNode[] | Buffer, options?: CheerioOptions | null, isDocument?: boolean) => CheerioAPI;

/**
 * Filters the set of matched elements to only those which have the given DOM
 * element as a descendant or which have a descendant that matches the given
 * selector. Equivalent to `.filter(':has(selector)')`.
 *
 * @category Traversing
 * @example <caption>Selector</caption>
 *
 * ```js
 * $('ul').has('.pear').attr('id');
 * //=> fruits
 * ```
 *
 * @example <caption>Element</caption>
 *
 * ```js
 * $('ul').has($('.pear')[0]).attr('id');
 * //=> fruits
 * ```
 *
 * @param selectorOrHaystack - Element to look for.
 * @returns The filtered collection.
 * @see {@link https://api.jquery.com/has/}
 */
declare function has(this: Cheerio<AnyNode | Element_2>, selectorOrHaystack: string | Cheerio<Element_2> | Element_2): Cheerio<AnyNode | Element_2>;

/**
 * Check to see if _any_ of the matched elements have the given `className`.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('.pear').hasClass('pear');
 * //=> true
 *
 * $('apple').hasClass('fruit');
 * //=> false
 *
 * $('li').hasClass('pear');
 * //=> true
 * ```
 *
 * @param className - Name of the class.
 * @returns Indicates if an element has the given `className`.
 * @see {@link https://api.jquery.com/hasClass/}
 */
declare function hasClass<T extends AnyNode>(this: Cheerio<T>, className: string): boolean;

declare type Health = (typeof HEALTHS)[number];

/** Worst first. `broken`: the spec does not load, or the state cannot be read. `drifting`: published, with alerts. */
declare const HEALTHS: readonly ["broken", "blocked", "stale", "drifting", "never_run", "disabled", "healthy"];

declare interface HeldValue extends Hold {
    id: string;
    url: string;
    field: string;
    before: Value;
    after: Value;
}

declare const history_2: typeof history_3;
export { history_2 as history }

/** Every change to one record, each with the evidence for its values, and the times when it could not be read. */
declare function history_3(options: HistoryOptions): Promise<HistoryReport>;

export declare interface HistoryOptions extends StateOptions {
    /** A name or a path. */
    spec: string;
    /** The record's identity, its URL, or the value of any column of its row, such as your own SKU. */
    id: string;
    /** The clock. Default: the real one. */
    now?(): Date;
}

export declare interface HistoryReport {
    spec: string;
    id: string;
    /** Oldest first. */
    entries: Change[];
    /** When the record could not be read, oldest first. At any other time, no entry means no change. */
    unknown: UnknownPeriod[];
}

/** Why a value is not published without `confirm`. */
declare interface Hold {
    /** `disputed`: the page speaks against it. `move`: it moved too far. `shift`: most of the site's values moved with it. */
    cause: "disputed" | "move" | "shift";
    /** Backticks mark code. */
    reason: string;
}

/** A webhook, such as Slack's. It gets at most one POST a run, and none on a quiet run. */
declare interface Hook {
    /** A hook's URL is a secret, so it comes from the environment. */
    url: {
        /**
         * The variable that holds the URL.
         * @pattern ^SITESPEC_[A-Z0-9_]+$
         */
        env: string;
    };
    /**
     * What it is told of: changes of a field, and with `drift`, that a site's trouble begins, gains a cause, or ends.
     * @minItems 1
     */
    on: ("drift" | FieldTrigger)[];
}

export declare interface HookAlert {
    spec: string;
    /** `changed`: the trouble has a new cause. `removed`: the spec is disabled or deleted, or names no pages. */
    event: "began" | "changed" | "ended" | "removed";
    at: string;
    /** Those that are news. Backticks in a message mark code. */
    causes: (Cause & {
        message: string;
    })[];
}

/** A line of `export --changes` without its evidence. One of kind `restored` takes back a change that was told. */
export declare interface HookChange extends Omit<ExportedChange, "provenance" | "page" | "lastKnown"> {
    /** Those that the hook asked for. */
    moves: HookMove[];
}

declare interface HookMove extends FieldMove {
    crossed?: {
        side: "below" | "above";
        limit: number;
        column?: string;
    }[];
}

declare interface HookNews {
    /** Largest moves first. */
    changes: HookChange[];
    /** Oldest first. */
    alerts: HookAlert[];
    /** How many more there were than one POST holds. */
    omitted?: {
        changes: number;
        alerts: number;
    };
}

/**
 * The body of a hook's POST.
 * @schema hook-payload
 */
export declare interface HookPayload extends HookNews {
    /** The same for each attempt to deliver it. */
    id: string;
    /** For people, in Slack's markup. */
    text: string;
}

/**
 * Renders the document.
 *
 * @category Static
 * @param options - Options for the renderer.
 * @returns The rendered document.
 */
declare function html(this: CheerioAPI, options?: CheerioOptions): string;

/**
 * Renders the document.
 *
 * @category Static
 * @param dom - Element to render.
 * @param options - Options for the renderer.
 * @returns The rendered document.
 */
declare function html(this: CheerioAPI, dom?: BasicAcceptedElems<AnyNode>, options?: CheerioOptions): string;

/**
 * Gets an HTML content string from the first selected element.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('.orange').html();
 * //=> Orange
 *
 * $('#fruits').html('<li class="mango">Mango</li>').html();
 * //=> <li class="mango">Mango</li>
 * ```
 *
 * @returns The HTML content string.
 * @see {@link https://api.jquery.com/html/}
 */
declare function html_2<T extends AnyNode>(this: Cheerio<T>): string | null;

/**
 * Replaces each selected element's content with the specified content.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('.orange').html('<li class="mango">Mango</li>').html();
 * //=> <li class="mango">Mango</li>
 * ```
 *
 * @param str - The content to replace selection's contents with.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/html/}
 */
declare function html_2<T extends AnyNode>(this: Cheerio<T>, str: string | Cheerio<T>): Cheerio<T>;

/**
 * Options accepted by htmlparser2, the default parser for XML.
 *
 * @see https://github.com/fb55/htmlparser2/wiki/Parser-options
 */
declare interface HTMLParser2Options extends DomHandlerOptions, DomSerializerOptions, ParserOptions_2 {
    /** Treat the input as an XML document. */
    xmlMode?: boolean;
}

declare type Htmlparser2TreeAdapterMap = TreeAdapterTypeMap<AnyNode, ParentNode_2, ChildNode_2, Document_2, Document_2, Element_2, Comment_2, Text_2, Element_2, ProcessingInstruction_2>;

/**
 * Search for a given element from among the matched elements.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('.pear').index();
 * //=> 2 $('.orange').index('li');
 * //=> 1
 * $('.apple').index($('#fruit, li'));
 * //=> 1
 * ```
 *
 * @param selectorOrNeedle - Element to look for.
 * @returns The index of the element.
 * @see {@link https://api.jquery.com/index/}
 */
declare function index<T extends AnyNode>(this: Cheerio<T>, selectorOrNeedle?: string | Cheerio<AnyNode> | AnyNode): number;

export declare const init: typeof init_2;

/** Lays out a spec repository in `cwd`, with its workflows at the top of the git repository. It overwrites nothing. */
declare function init_2({ cwd, ...options }?: InitOptions): Promise<InitReport>;

declare interface InitFile {
    /** From `cwd`. */
    path: string;
    /** `extended`: lines were added at its end. */
    action: "created" | "extended" | "kept";
}

export declare interface InitOptions extends JobOptions {
    /** Where the workflows find the Action: `owner/repo@ref`, or `./path` in this repository. */
    action?: string;
    /** Also write the workflow that comments on pull requests from forks. */
    forks?: boolean;
    /** The labels of the runner for the monitor, separated by commas. Default: a hosted one. */
    runner?: string;
}

export declare interface InitReport {
    files: InitFile[];
    /** What is left to do by hand. */
    diagnostics: Diagnostic[];
}

/**
 * Insert every element in the set of matched elements after the target.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('<li class="plum">Plum</li>').insertAfter('.apple');
 * $.html();
 * //=>  <ul id="fruits">
 * //      <li class="apple">Apple</li>
 * //      <li class="plum">Plum</li>
 * //      <li class="orange">Orange</li>
 * //      <li class="pear">Pear</li>
 * //    </ul>
 * ```
 *
 * @param target - Element to insert elements after.
 * @returns The set of newly inserted elements.
 * @see {@link https://api.jquery.com/insertAfter/}
 */
declare function insertAfter<T extends AnyNode>(this: Cheerio<T>, target: BasicAcceptedElems<AnyNode>): Cheerio<T>;

/**
 * Insert every element in the set of matched elements before the target.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('<li class="plum">Plum</li>').insertBefore('.apple');
 * $.html();
 * //=>  <ul id="fruits">
 * //      <li class="plum">Plum</li>
 * //      <li class="apple">Apple</li>
 * //      <li class="orange">Orange</li>
 * //      <li class="pear">Pear</li>
 * //    </ul>
 * ```
 *
 * @param target - Element to insert elements before.
 * @returns The set of newly inserted elements.
 * @see {@link https://api.jquery.com/insertBefore/}
 */
declare function insertBefore<T extends AnyNode>(this: Cheerio<T>, target: BasicAcceptedElems<AnyNode>): Cheerio<T>;

/** Internal options for Cheerio. */
declare interface InternalOptions extends HTMLParser2Options, Omit<CheerioOptions, 'xml'> {
    /**
     * Whether to use htmlparser2.
     *
     * This is set to true if `xml` is set to true.
     */
    _useHtmlParser2?: boolean;
}

/**
 * Checks the current list of elements and returns `true` if _any_ of the
 * elements match the selector. If using an element or Cheerio selection,
 * returns `true` if _any_ of the elements match. If using a predicate function,
 * the function is executed in the context of the selected element, so `this`
 * refers to the current element.
 *
 * @category Traversing
 * @param selector - Selector for the selection.
 * @returns Whether or not the selector matches an element of the instance.
 * @see {@link https://api.jquery.com/is/}
 */
declare function is<T>(this: Cheerio<T>, selector?: AcceptedFilters<T>): boolean;

/** Why a comment is due. */
declare type IssueNews = {
    kind: "changed" | "relapsed" | "persists" | "unmuted";
    causes: string[];
} | {
    kind: "recovered" | "removed" | "dispersed";
};

export declare interface IssueOutcome {
    /** The spec's name; for an incident, its cause. */
    name: string;
    /** `deferred`: over the cap on new issues. `incident`: the site is part of one. `failed`: the next run tries again. */
    action: IssuePlan["action"] | "deferred" | "incident" | "failed";
    number?: number;
    url?: string;
    /** The open pull request with the site's repair, where one was asked for. */
    pullRequestUrl?: string;
}

/** What to do about one site or incident. */
declare type IssuePlan = {
    action: "unchanged";
} | {
    action: "muted";
    muted: string[];
} | {
    action: "opened" | "reopened" | "updated" | "closed";
    told: IssueTold;
    news?: IssueNews;
};

export declare interface IssueReport {
    /** The sites that have alerts or an open issue. */
    sites: IssueOutcome[];
    incidents: IssueOutcome[];
    diagnostics: Diagnostic[];
}

export declare const issues: typeof issues_2;

/** What the Action does after a run, for any other scheduler. */
declare function issues_2(options?: IssuesOptions): Promise<IssueReport>;

/** The `issues` section of sitespec.yml. */
declare interface IssueSettings {
    /**
     * Labels for new drift issues.
     * @default ["sitespec-drift"]
     */
    labels?: Label[];
    /**
     * How many issues one run may open or reopen. The other sites wait for the next run.
     * @default 10
     * @asType integer
     * @minimum 0
     */
    max_new_per_run?: number;
    /**
     * When this many sites fail in the same way at once, they share one issue. Default: 5, or a twentieth of all sites if that is more.
     * @asType integer
     * @minimum 2
     */
    incident_sites?: number;
}

export declare interface IssuesOptions extends StateOptions {
    /** The GitHub repository, as `owner/name`. Default: `GITHUB_REPOSITORY`. */
    repo?: string;
    /** Default: `GITHUB_TOKEN`, else `GH_TOKEN`. */
    token?: string;
    /** Also open a pull request for each verified repair. */
    repairPrs?: boolean;
    /** Say what would be done, and write nothing. */
    dryRun?: boolean;
}

declare interface IssueText {
    title: string;
    body: string;
}

declare interface IssueTold extends Told {
    /** How many times we have commented. It names the next comment, so that none is posted twice. */
    comments: number;
}

export declare interface JobOptions {
    /** A folder in the spec repository. Default: the current one. */
    cwd?: string;
}

/**
 * @minLength 1
 * @maxLength 50
 */
declare type Label = string;

/**
 * Will select the last element of a cheerio object.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('#fruits').children().last().text();
 * //=> Pear
 * ```
 *
 * @returns The last element.
 * @see {@link https://api.jquery.com/last/}
 */
declare function last<T>(this: Cheerio<T>): Cheerio<T>;

declare interface Links {
    /** A CSS selector for the links. */
    selector?: string;
    /**
     * The attribute that holds the URL.
     * @default "href"
     */
    attribute?: string;
    /** Instead of `selector`: a JSONPath into a JSON response. */
    path?: string;
}

export declare const lint: typeof lint_2;

/** Checks specs against the JSON Schema and for meaning. It reads no page. */
declare function lint_2({ cwd, specs }?: SpecsOptions): Promise<LintReport>;

/**
 * The result of `sitespec lint`.
 * @schema lint-report
 */
export declare interface LintReport {
    verdict: "pass" | "fail";
    specs: string[];
    diagnostics: Diagnostic[];
}

/** Read as it was typed: `00123` keeps its zeros. */
declare type LiteralValue = string | number | boolean;

/** A place in a user's file. Lines and columns count from 1. */
declare interface Location_2 {
    file?: string;
    line?: number;
    column?: number;
    endColumn?: number;
    /** The text of that line, for the code frame. */
    sourceLine?: string;
}

declare interface Location_3 {
    /** One-based line index of the first character. */
    startLine: number;
    /** One-based column index of the first character. */
    startCol: number;
    /** Zero-based first character index. */
    startOffset: number;
    /** One-based line index of the last character. */
    endLine: number;
    /** One-based column index of the last character. Points directly *after* the last character. */
    endCol: number;
    /** Zero-based last character index. Points directly *after* the last character. */
    endOffset: number;
}

declare interface LocationWithAttributes extends Location_3 {
    /** Start tag attributes' location info. */
    attrs?: Record<string, Location_3>;
}

/** @file Types used in signatures of Cheerio methods. */
declare type LowercaseLetters = 'a' | 'b' | 'c' | 'd' | 'e' | 'f' | 'g' | 'h' | 'i' | 'j' | 'k' | 'l' | 'm' | 'n' | 'o' | 'p' | 'q' | 'r' | 's' | 't' | 'u' | 'v' | 'w' | 'x' | 'y' | 'z';

/**
 * Create an array of nodes, recursing into arrays and parsing strings if
 * necessary.
 *
 * @private
 * @category Manipulation
 * @param elem - Elements to make an array of.
 * @param clone - Optionally clone nodes.
 * @returns The array of nodes.
 */
declare function _makeDomArray<T extends AnyNode>(this: Cheerio<T>, elem?: BasicAcceptedElems<AnyNode> | BasicAcceptedElems<AnyNode>[], clone?: boolean): AnyNode[];

declare namespace Manipulation {
    export {
        _makeDomArray,
        appendTo,
        prependTo,
        unwrap,
        wrapAll,
        after,
        insertAfter,
        before,
        insertBefore,
        remove,
        replaceWith,
        empty,
        html_2 as html,
        toString_2 as toString,
        text_2 as text,
        clone,
        append,
        prepend,
        wrap,
        wrapInner
    }
}

/**
 * Pass each element in the current matched set through a function, producing a
 * new Cheerio object containing the return values. The function can return an
 * individual data item or an array of data items to be inserted into the
 * resulting set. If an array is returned, the elements inside the array are
 * inserted into the set. If the function returns null or undefined, no element
 * will be inserted.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('li')
 *   .map(function (i, el) {
 *     // this === el
 *     return $(this).text();
 *   })
 *   .toArray()
 *   .join(' ');
 * //=> "apple orange pear"
 * ```
 *
 * @param fn - Function to execute.
 * @returns The mapped elements, wrapped in a Cheerio collection.
 * @see {@link https://api.jquery.com/map/}
 */
declare function map<T, M>(this: Cheerio<T>, fn: (this: T, i: number, el: T) => M[] | M | null | undefined): Cheerio<M>;

declare interface MarkdownOptions {
    /** In UTF-8 bytes, which no count of characters exceeds. */
    maxLength: number;
    /** Markdown for the last line. */
    footer?: string;
    /** Where the manual's page of diagnostics is served. Each finding then links to its entry. */
    diagnosticsUrl?: string;
}

/** A damaged state file, and what became of it. */
export declare interface Mended {
    file: string;
    /**
     * `rebuilt`: nothing is lost. `bridged`: its changes are replaced by their net effect. `lost`: history begins after
     * it. `set_back`: the records relied on a damaged log, and are those of an earlier run.
     */
    outcome: "rebuilt" | "bridged" | "lost" | "set_back";
    /** The stretch of history concerned. */
    from?: string;
    to?: string;
}

/**
 * $.merge().
 *
 * @category Static
 * @param arr1 - First array.
 * @param arr2 - Second array.
 * @returns `arr1`, with elements of `arr2` inserted.
 * @alias Cheerio.merge
 * @see {@link https://api.jquery.com/jQuery.merge/}
 */
declare function merge<T>(arr1: Writable<ArrayLike<T>>, arr2: ArrayLike<T>): ArrayLike<T> | undefined;

declare type MethodsType = typeof Attributes & typeof Traversing & typeof Manipulation & typeof Css & typeof Forms & typeof Extract_2;

/** A point in a site's history: a time in ISO 8601, a run's id, or a step's number. */
declare type Moment = {
    time: string;
} | {
    run: string;
} | {
    step: number;
};

export declare const monitor: typeof monitor_2;

/** Fetches each site, and publishes its records where they pass the gate. A site's failure is in its report. */
declare function monitor_2(options?: MonitorOptions): Promise<MonitorReport>;

/** What `--log` writes, one a line, and what `onEvent` is given. It holds no page body and no secret. */
export declare type MonitorEvent = {
    time: string;
    runId: string;
} & MonitorStep;

export declare interface MonitorOptions extends SpecsOptions, StateOptions {
    /** Serve fixtures by their URL, and touch no network. */
    stored?: boolean;
    /** Fetch and judge, but change no state. */
    dryRun?: boolean;
    /** Sites that are not finished by then are `paused`: their product pages so far are published, and the next run resumes. */
    deadline?: Date;
    /** Pauses the run, as the deadline does, and leaves the state of sites that have not begun untouched. */
    signal?: AbortSignal;
    /** `i/n`: only the i-th of n shares of the hosts. */
    shard?: string;
    /** False leaves the hooks' news to a later run, or to `notify`. A shard always does. */
    notify?: boolean;
    /** Default: the time, and a random part. */
    runId?: string;
    /** A file to append the events to, as JSON Lines. */
    log?: string;
    /** Gets each event that `log` would have. */
    onEvent?(event: MonitorEvent): void;
    /** The clock that dates the run. The deadline keeps to the real one. */
    now?(): Date;
}

/**
 * The result of `sitespec monitor`.
 * @schema monitor-report
 */
export declare interface MonitorReport {
    runId: string;
    startedAt: string;
    /** Nothing was stored: the decisions are those that a real run would have made. */
    dryRun: boolean;
    /** By name. */
    sites: SiteReport[];
    /** The specs that were left out because they are `disabled`, where there are any. */
    disabled?: {
        name: string;
        reason: string;
    }[];
    /** What the hooks were sent, where any had news. */
    deliveries?: Delivery[];
    /** What went wrong with a hook, or in saving to the state branch, though the data got there. */
    warnings?: Diagnostic[];
}

declare type MonitorStep = {
    event: "run_started";
    sites: number;
} | {
    event: "site_started";
    site: string;
    version: string;
    resumed: number;
} | {
    event: "page";
    site: string;
    pageId: string;
    url: string;
    outcome: Visit["outcome"];
    /** Requests sent for it. */
    attempts: number;
    retries: number;
    records: number;
    milliseconds: number;
} | ({
    event: "failure";
    site: string;
    pageId: string;
} & Failure) | ({
    event: "site_finished";
    site: string;
} & Pick<SiteReport, "decision" | "counts" | "blocks" | "seenAt">) | ({
    event: "save_problem";
} & Pick<Diagnostic, "code" | "message" | "help">) | {
    event: "run_finished";
    published: number;
    blocked: number;
    paused: number;
};

/**
 * What a listing says about later pages. `larger total` is weaker than `more`, since a total may count something else.
 */
declare type MorePages = "more" | "larger total" | "none" | "unknown";

export declare interface NewFromOptions extends JobOptions, DraftRequest {
    /** The sheet, from `cwd`. Default: the `watchlist` of sitespec.yml. */
    from?: string;
    /** Hears of each host as it is done, and how many there are. */
    onSite?(site: DraftedSite, total: number): void;
}

export declare interface NewOptions extends JobOptions, NewRequest {
    /** Hears of each URL before it is fetched. */
    onFetch?(url: string): void;
}

declare interface NewRequest extends DraftRequest {
    /** The spec's name, and so its file's. */
    name: string;
    /** Pages to fetch, draft from and archive; or one home page or sitemap, for the whole catalogue. */
    urls?: string[];
    /** Values that the pages show, each as `field=value`. */
    examples?: string[];
    /** Default: the host of the first page. */
    site?: string;
    /** How to find the products from a home page. Default: the one that takes the fewest requests. */
    source?: CatalogueSource;
    /** Whether each page holds many records. Default: told from the pages. */
    listing?: boolean;
    /** For pages that scripts fill in: load them in a browser, and wait until this CSS selector matches. */
    render?: string;
}

export declare const newSpec: typeof newSpec_2;

/** Drafts `schemas/<name>.yml` from a home page, or from URLs and the fixtures already there. It overwrites nothing. */
declare function newSpec_2(options: NewOptions): Promise<DraftReport>;

export declare const newSpecs: typeof newSpecs_2;

/** Drafts the specs that the sheet lacks, and makes it the watch list. It overwrites no spec. */
declare function newSpecs_2(options: NewFromOptions): Promise<FleetDraftReport>;

/**
 * Gets the next sibling of each selected element, optionally filtered by a
 * selector.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('.apple').next().hasClass('orange');
 * //=> true
 * ```
 *
 * @param selector - If specified filter for sibling.
 * @returns The next nodes.
 * @see {@link https://api.jquery.com/next/}
 */
declare const next: <T extends AnyNode>(this: Cheerio<T>, selector?: AcceptedFilters<Element_2>) => Cheerio<Element_2>;

/**
 * Gets all the following siblings of the each selected element, optionally
 * filtered by a selector.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('.apple').nextAll();
 * //=> [<li class="orange">Orange</li>, <li class="pear">Pear</li>]
 * $('.apple').nextAll('.orange');
 * //=> [<li class="orange">Orange</li>]
 * ```
 *
 * @param selector - If specified filter for siblings.
 * @returns The next nodes.
 * @see {@link https://api.jquery.com/nextAll/}
 */
declare const nextAll: <T extends AnyNode>(this: Cheerio<T>, selector?: AcceptedFilters<Element_2>) => Cheerio<Element_2>;

declare interface NextPage extends Links {
    /** Instead of `selector`: the reply's header that names the next page. `Link` is read by RFC 8288. */
    header?: string;
    /** The parameter, in the URL or in `request.body`, that takes the cursor which was found. Alone, it is a page number, and counts up. */
    param?: string;
    /**
     * By how much `param` counts up. Above 1 it is an offset, and starts from 0.
     * @default 1
     * @asType integer
     * @minimum 1
     */
    step?: number;
    /**
     * Pages to read from one start URL, at most. Reaching it with pages left blocks the run.
     * @default 50
     * @asType integer
     * @minimum 1
     */
    max_pages?: number;
}

/**
 * Gets all the following siblings up to but not including the element matched
 * by the selector, optionally filtered by another selector.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('.apple').nextUntil('.pear');
 * //=> [<li class="orange">Orange</li>]
 * ```
 *
 * @param selector - Selector for element to stop at.
 * @param filterSelector - If specified filter for siblings.
 * @returns The next nodes.
 * @see {@link https://api.jquery.com/nextUntil/}
 */
declare const nextUntil: <T extends AnyNode>(this: Cheerio<T>, selector?: AcceptedFilters<Element_2> | null, filterSelector?: AcceptedFilters<Element_2>) => Cheerio<Element_2>;

/**
 * This object will be used as the prototype for Nodes when creating a
 * DOM-Level-1-compliant structure.
 */
declare abstract class Node_2 {
    /** The type of the node. */
    abstract readonly type: ElementType;
    /** Parent of the node */
    parent: ParentNode_2 | null;
    /** Previous sibling */
    prev: ChildNode_2 | null;
    /** Next sibling */
    next: ChildNode_2 | null;
    /** The start index of the node. Requires `withStartIndices` on the handler to be `true. */
    startIndex: number | null;
    /** The end index of the node. Requires `withEndIndices` on the handler to be `true. */
    endIndex: number | null;
    /**
     * `parse5` source code location info.
     *
     * Available if parsing with parse5 and location info is enabled.
     */
    sourceCodeLocation?: SourceCodeLocation | null;
    /**
     * [DOM spec](https://dom.spec.whatwg.org/#dom-node-nodetype)-compatible
     * node {@link type}.
     */
    abstract readonly nodeType: number;
    /**
     * Same as {@link parent}.
     * [DOM spec](https://dom.spec.whatwg.org)-compatible alias.
     */
    get parentNode(): ParentNode_2 | null;
    set parentNode(parent: ParentNode_2 | null);
    /**
     * Same as {@link prev}.
     * [DOM spec](https://dom.spec.whatwg.org)-compatible alias.
     */
    get previousSibling(): ChildNode_2 | null;
    set previousSibling(prev: ChildNode_2 | null);
    /**
     * Same as {@link next}.
     * [DOM spec](https://dom.spec.whatwg.org)-compatible alias.
     */
    get nextSibling(): ChildNode_2 | null;
    set nextSibling(next: ChildNode_2 | null);
    /**
     * Clone this node, and optionally its children.
     *
     * @param recursive Clone child nodes as well.
     * @returns A clone of the node.
     */
    cloneNode<T extends Node_2>(this: T, recursive?: boolean): T;
}

/**
 * A `Node` that can have children.
 */
declare abstract class NodeWithChildren extends Node_2 {
    children: ChildNode_2[];
    /**
     * @param children Children of the node. Only certain node types can have children.
     */
    constructor(children: ChildNode_2[]);
    /** First child of the node. */
    get firstChild(): ChildNode_2 | null;
    /** Last child of the node. */
    get lastChild(): ChildNode_2 | null;
    /**
     * Same as {@link children}.
     * [DOM spec](https://dom.spec.whatwg.org)-compatible alias.
     */
    get childNodes(): ChildNode_2[];
    set childNodes(children: ChildNode_2[]);
}

/**
 * Remove elements from the set of matched elements. Given a Cheerio object that
 * represents a set of DOM elements, the `.not()` method constructs a new
 * Cheerio object from a subset of the matching elements. The supplied selector
 * is tested against each element; the elements that don't match the selector
 * will be included in the result.
 *
 * The `.not()` method can take a function as its argument in the same way that
 * `.filter()` does. Elements for which the function returns `true` are excluded
 * from the filtered set; all other elements are included.
 *
 * @category Traversing
 * @example <caption>Selector</caption>
 *
 * ```js
 * $('li').not('.apple').length;
 * //=> 2
 * ```
 *
 * @example <caption>Function</caption>
 *
 * ```js
 * $('li').not(function (i, el) {
 *   // this === el
 *   return $(this).attr('class') === 'orange';
 * }).length; //=> 2
 * ```
 *
 * @param match - Value to look for, following the rules above.
 * @returns The filtered collection.
 * @see {@link https://api.jquery.com/not/}
 */
declare function not<T extends AnyNode>(this: Cheerio<T>, match: AcceptedFilters<T>): Cheerio<T>;

export declare const notify: typeof notify_2;

/** Tells the hooks in sitespec.yml what they have not heard yet. `monitor` does so itself, unless it runs a shard. */
declare function notify_2(options?: NotifyOptions): Promise<NotifyReport>;

export declare interface NotifyOptions extends StateOptions {
    /** Say what would be sent, but send and store nothing. */
    dryRun?: boolean;
    /** Send each hook a test message in place of the news. */
    test?: boolean;
    /** The clock. Default: the real one. */
    now?(): Date;
}

export declare interface NotifyReport {
    dryRun: boolean;
    /** Hooks that had nothing to be told are left out. */
    deliveries: Delivery[];
    /** Warnings only: no failure of a hook's fails a run. */
    diagnostics: Diagnostic[];
}

/** All valid namespaces in HTML. */
declare enum NS {
    HTML = "http://www.w3.org/1999/xhtml",
    MATHML = "http://www.w3.org/1998/Math/MathML",
    SVG = "http://www.w3.org/2000/svg",
    XLINK = "http://www.w3.org/1999/xlink",
    XML = "http://www.w3.org/XML/1998/namespace",
    XMLNS = "http://www.w3.org/2000/xmlns/"
}

/** Monitor state that a job is working on. For a plain folder, its methods do nothing. */
declare interface OpenState {
    /** An absolute path. The folder may not exist yet. */
    folder: string;
    /** The branch that the folder is a copy of, if it is one. */
    branch?: string;
    /** Brings more of the branch's files into the folder. */
    fetch(need: StateNeed): Promise<void>;
    /** Before a long run of these sites: throws unless it can be saved, and takes over what a killed run left. */
    beginRun(sites: string[]): Promise<void>;
    /** Pushes the folder's changes to the branch. `underWay`: a run is still writing its checkpoints. */
    save(message: string, options?: {
        underWay?: boolean;
    }): Promise<void>;
    /** The sites whose changes the saves so far could not push: another run got there first, or `origin` refused a file. */
    unsavedSites(): string[];
    /** Whether a save found that another run had changed the hooks' or the issues' notes first. */
    isOvertaken(): boolean;
    /** Straight after such a save: takes that run's notes and sites into the folder. */
    catchUp(): Promise<void>;
    /** What saves have left out since the last call. */
    takeWarnings(): Diagnostic[];
}

declare interface Options extends Options_2<AnyNode, Element_2> {
    /** Optional reference to the root of the document. If not set, this will be computed when needed. */
    root?: Document_2;
}

declare interface Options_2<Node, ElementNode extends Node> {
    /**
     * When enabled, tag names will be case-sensitive.
     *
     * @default false
     */
    xmlMode?: boolean;
    /**
     * Lower-case attribute names.
     *
     * @default !xmlMode
     */
    lowerCaseAttributeNames?: boolean;
    /**
     * Lower-case tag names.
     *
     * @default !xmlMode
     */
    lowerCaseTags?: boolean;
    /**
     * Is the document in quirks mode?
     *
     * This will lead to .className and #id being case-insensitive.
     *
     * @default false
     */
    quirksMode?: boolean;
    /**
     * Pseudo-classes that override the default ones.
     *
     * Maps from names to either strings of functions.
     * - A string value is a selector that the element must match to be selected.
     * - A function is called with the element as its first argument, and optional
     *  parameters second. If it returns true, the element is selected.
     */
    pseudos?: Record<string, string | ((elem: ElementNode, value?: string | null) => boolean)> | undefined;
    /**
     * The last function in the stack, will be called with the last element
     * that's looked at.
     */
    rootFunc?: (element: ElementNode) => boolean;
    /**
     * The adapter to use when interacting with the backing DOM structure. By
     * default it uses the `domutils` module.
     */
    adapter?: Adapter<Node, ElementNode>;
    /**
     * The context of the current query. Used to limit the scope of searches.
     * Can be matched directly using the `:scope` pseudo-class.
     */
    context?: Node | Node[];
    /**
     * Indicates whether to consider the selector as a relative selector.
     *
     * Relative selectors that don't include a `:scope` pseudo-class behave
     * as if they have a `:scope ` prefix (a `:scope` pseudo-class, followed by
     * a descendant selector).
     *
     * If relative selectors are disabled, selectors starting with a traversal
     * will lead to an error.
     *
     * @default true
     * @see {@link https://www.w3.org/TR/selectors-4/#relative}
     */
    relativeSelector?: boolean;
    /**
     * Allow css-select to cache results for some selectors, sometimes greatly
     * improving querying performance. Disable this if your document can
     * change in between queries with the same compiled selector.
     *
     * @default true
     */
    cacheResults?: boolean;
}

/** The page that values were read from. */
declare interface Origin {
    url: string;
    /** The start of the SHA-256 of its bytes. */
    fingerprint: string;
}

export declare type Outcome = "ok" | "empty" | "denied" | "gone" | "selector_drift" | "cut_short" | "over_limit" | "plugin_error";

declare interface Pace {
    /**
     * Requests a minute, at most. With `min_interval_s`, the stricter holds. Default: one request a second.
     * @exclusiveMinimum 0
     */
    max_rpm?: number;
    /**
     * Seconds between requests, at least.
     * @minimum 0
     */
    min_interval_s?: number;
    /**
     * Requests in flight to the host, at most. The pace still holds. Default: 2, or 1 with `render`.
     * @asType integer
     * @minimum 1
     * @maximum 32
     */
    concurrency?: number;
}

declare type PageFailureCategory = FetchFailureCategory | "selector_drift" | "cut_short" | "redirected" | "pagination_loop" | "max_pages" | "listing_gap" | "invalid_sitemap";

/** A page as it was fetched or archived. */
export declare interface PageInput {
    /** What to call the page in results: a file name or a URL. */
    source: string;
    bytes: Uint8Array;
    /** Where the page came from, after redirects. */
    url?: string;
    contentType?: string;
    /** The next page, where the reply's headers name one. */
    nextLink?: string;
}

declare interface PageMarkers {
    /** Each must match, or the outcome is `selector_drift`. */
    require?: string[];
    /** Any match makes zero records legitimate. */
    empty?: string[];
    /** Any match marks a login, consent or bot wall. */
    denied?: string[];
    /** Any match marks a removed product: a soft 404. */
    gone?: string[];
}

declare interface PageRequest {
    /** Default: `POST` where there is a body. */
    method?: "GET" | "POST";
    /** An object is sent as JSON. Text is sent as it is: as a form, unless it is JSON or `headers` names a Content-Type. */
    body?: string | Record<string, unknown>;
}

export declare interface PageResult {
    source: string;
    spec: string;
    version: string;
    url?: string;
    outcome: Outcome;
    /** Why the outcome is not `ok`. */
    reason?: string;
    /** The selector or built-in wall sign that decided the outcome. */
    marker?: string;
    records: ExtractedRecord[];
    /** The detail pages that a listing links to, under `source.follow`. */
    follow?: string[];
    /** The next page of a listing, under `source.next`. */
    next?: string;
    /** With `findUnfollowed`: a next page that the page links to, where `source.next` finds no other. */
    unfollowed?: string;
    /** With `findUnfollowed`, for a listing that names no next page. Of an HTML page it can only be `more`. */
    rest?: MorePages;
    /** With `findUnfollowed`, for a listing that gave nothing. Absent where it may have entries that the spec cannot read. */
    emptyListing?: EmptyListing;
    /** With `findNoProduct`: it gave no price, and is a category, an article or the like. */
    isNoProduct?: true;
    /** With `explain`: for each record, each field's attempts. */
    explanation?: Record<string, Attempt[]>[];
}

declare type PageRole = "product" | "listing";

declare interface PageRules extends PageMarkers {
    /**
     * What the pages that hold records are. A listing that fails blocks the site; a product page costs only its own
     * records. Default: `listing` with `source.next`, or with a `records.each` that is neither `auto` nor for a sitemap's pages; else `product`.
     */
    role?: PageRole;
}

/**
 * Get the parent of each element in the current set of matched elements,
 * optionally filtered by a selector.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('.pear').parent().attr('id');
 * //=> fruits
 * ```
 *
 * @param selector - If specified filter for parent.
 * @returns The parents.
 * @see {@link https://api.jquery.com/parent/}
 */
declare const parent_2: <T extends AnyNode>(this: Cheerio<T>, selector?: AcceptedFilters<Element_2>) => Cheerio<Element_2>;

declare type ParentNode_2 = Document_2 | Element_2 | CDATA;

/**
 * Get a set of parents filtered by `selector` of each element in the current
 * set of match elements.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('.orange').parents().length;
 * //=> 2
 * $('.orange').parents('#fruits').length;
 * //=> 1
 * ```
 *
 * @param selector - If specified filter for parents.
 * @returns The parents.
 * @see {@link https://api.jquery.com/parents/}
 */
declare const parents: <T extends AnyNode>(this: Cheerio<T>, selector?: AcceptedFilters<Element_2>) => Cheerio<Element_2>;

/**
 * Get the ancestors of each element in the current set of matched elements, up
 * to but not including the element matched by the selector, DOM node, or
 * cheerio object.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('.orange').parentsUntil('#food').length;
 * //=> 1
 * ```
 *
 * @param selector - Selector for element to stop at.
 * @param filterSelector - Optional filter for parents.
 * @returns The parents.
 * @see {@link https://api.jquery.com/parentsUntil/}
 */
declare const parentsUntil: <T extends AnyNode>(this: Cheerio<T>, selector?: AcceptedFilters<Element_2> | null, filterSelector?: AcceptedFilters<Element_2>) => Cheerio<Element_2>;

/**
 * Parses a string into an array of DOM nodes. The `context` argument has no
 * meaning for Cheerio, but it is maintained for API compatibility with jQuery.
 *
 * @category Static
 * @param data - Markup that will be parsed.
 * @param context - Will be ignored. If it is a boolean it will be used as the
 *   value of `keepScripts`.
 * @param keepScripts - If false all scripts will be removed.
 * @returns The parsed DOM.
 * @alias Cheerio.parseHTML
 * @see {@link https://api.jquery.com/jQuery.parseHTML/}
 */
declare function parseHTML(this: CheerioAPI, data: string, context?: unknown, keepScripts?: boolean): AnyNode[];

declare function parseHTML(this: CheerioAPI, data?: '' | null): null;

declare interface ParserError extends Location_3 {
    code: ERR;
}

declare type ParserErrorHandler = (error: ParserError) => void;

declare interface ParserOptions<T extends TreeAdapterTypeMap> {
    /**
     * The [scripting flag](https://html.spec.whatwg.org/multipage/parsing.html#scripting-flag). If set
     * to `true`, `noscript` element content will be parsed as text.
     *
     *  @default `true`
     */
    scriptingEnabled?: boolean;
    /**
     * Enables source code location information. When enabled, each node (except the root node)
     * will have a `sourceCodeLocation` property. If the node is not an empty element, `sourceCodeLocation` will
     * be a {@link ElementLocation} object, otherwise it will be {@link Location}.
     * If the element was implicitly created by the parser (as part of
     * [tree correction](https://html.spec.whatwg.org/multipage/syntax.html#an-introduction-to-error-handling-and-strange-cases-in-the-parser)),
     * its `sourceCodeLocation` property will be `undefined`.
     *
     * @default `false`
     */
    sourceCodeLocationInfo?: boolean;
    /**
     * Specifies the resulting tree format.
     *
     * @default `treeAdapters.default`
     */
    treeAdapter?: TreeAdapter<T>;
    /**
     * Callback for parse errors.
     *
     * @default `null`
     */
    onParseError?: ParserErrorHandler | null;
}

declare interface ParserOptions_2 {
    /**
     * Indicates whether special tags (`<script>`, `<style>`, and `<title>`) should get special treatment
     * and if "empty" tags (eg. `<br>`) can have children.  If `false`, the content of special tags
     * will be text only. For feeds and other XML content (documents that don't consist of HTML),
     * set this to `true`.
     *
     * @default false
     */
    xmlMode?: boolean;
    /**
     * Decode entities within the document.
     *
     * @default true
     */
    decodeEntities?: boolean;
    /**
     * If set to true, all tags will be lowercased.
     *
     * @default !xmlMode
     */
    lowerCaseTags?: boolean;
    /**
     * If set to `true`, all attribute names will be lowercased. This has noticeable impact on speed.
     *
     * @default !xmlMode
     */
    lowerCaseAttributeNames?: boolean;
    /**
     * If set to true, CDATA sections will be recognized as text even if the xmlMode option is not enabled.
     * NOTE: If xmlMode is set to `true` then CDATA sections will always be recognized as text.
     *
     * @default xmlMode
     */
    recognizeCDATA?: boolean;
    /**
     * If set to `true`, self-closing tags will trigger the onclosetag event even if xmlMode is not set to `true`.
     * NOTE: If xmlMode is set to `true` then self-closing tags will always be recognized.
     *
     * @default xmlMode
     */
    recognizeSelfClosing?: boolean;
    /**
     * Allows the default tokenizer to be overwritten.
     */
    Tokenizer?: typeof Tokenizer;
}

/** What a plugin's module exports: one hook, or both. */
declare interface Plugin_2 {
    fetch?: FetchHook;
    extract?: ExtractHook;
}
export { Plugin_2 as Plugin }

export declare interface PluginBody {
    /** A string is stored as UTF-8. */
    body: string | Uint8Array;
    contentType?: string;
    /** Where the shop sent the request instead. Without it, the page's URL is the one that was asked for. */
    redirectedTo?: string;
}

export declare interface PluginElement extends Searchable {
    /** As the `css` strategy reads it. */
    readonly text: string;
    attributes: Record<string, string>;
}

export declare interface PluginPage extends Searchable {
    url?: string;
    contentType?: string;
    /** The page's decoded source. */
    readonly source: string;
    /** The source, loaded into cheerio on first use. Changes to this tree are seen by nothing else. */
    readonly $: CheerioAPI;
}

export declare interface PluginRequestInit {
    method?: "GET" | "POST";
    headers?: Record<string, string>;
    body?: string | Uint8Array;
}

export declare interface PluginResponse extends PluginBody {
    status: number;
    headers: Record<string, string | string[] | undefined>;
    body: Uint8Array;
    /** The body, decoded as a browser would. */
    text: string;
}

declare type Predicate<Value> = (v: Value) => boolean;

/**
 * Inserts content as the _first_ child of each of the selected elements.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('ul').prepend('<li class="plum">Plum</li>');
 * $.html();
 * //=>  <ul id="fruits">
 * //      <li class="plum">Plum</li>
 * //      <li class="apple">Apple</li>
 * //      <li class="orange">Orange</li>
 * //      <li class="pear">Pear</li>
 * //    </ul>
 * ```
 *
 * @see {@link https://api.jquery.com/prepend/}
 */
declare const prepend: <T extends AnyNode>(this: Cheerio<T>, ...elems: [(this: AnyNode, i: number, html: string) => BasicAcceptedElems<AnyNode>] | BasicAcceptedElems<AnyNode>[]) => Cheerio<T>;

/**
 * Insert every element in the set of matched elements to the beginning of the
 * target.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('<li class="plum">Plum</li>').prependTo('#fruits');
 * $.html();
 * //=>  <ul id="fruits">
 * //      <li class="plum">Plum</li>
 * //      <li class="apple">Apple</li>
 * //      <li class="orange">Orange</li>
 * //      <li class="pear">Pear</li>
 * //    </ul>
 * ```
 *
 * @param target - Element to prepend elements to.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/prependTo/}
 */
declare function prependTo<T extends AnyNode>(this: Cheerio<T>, target: BasicAcceptedElems<AnyNode>): Cheerio<T>;

/**
 * Gets the previous sibling of each selected element optionally filtered by a
 * selector.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('.orange').prev().hasClass('apple');
 * //=> true
 * ```
 *
 * @param selector - If specified filter for siblings.
 * @returns The previous nodes.
 * @see {@link https://api.jquery.com/prev/}
 */
declare const prev: <T extends AnyNode>(this: Cheerio<T>, selector?: AcceptedFilters<Element_2>) => Cheerio<Element_2>;

/**
 * Gets all the preceding siblings of each selected element, optionally filtered
 * by a selector.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('.pear').prevAll();
 * //=> [<li class="orange">Orange</li>, <li class="apple">Apple</li>]
 *
 * $('.pear').prevAll('.orange');
 * //=> [<li class="orange">Orange</li>]
 * ```
 *
 * @param selector - If specified filter for siblings.
 * @returns The previous nodes.
 * @see {@link https://api.jquery.com/prevAll/}
 */
declare const prevAll: <T extends AnyNode>(this: Cheerio<T>, selector?: AcceptedFilters<Element_2>) => Cheerio<Element_2>;

/**
 * Gets all the preceding siblings up to but not including the element matched
 * by the selector, optionally filtered by another selector.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('.pear').prevUntil('.apple');
 * //=> [<li class="orange">Orange</li>]
 * ```
 *
 * @param selector - Selector for element to stop at.
 * @param filterSelector - If specified filter for siblings.
 * @returns The previous nodes.
 * @see {@link https://api.jquery.com/prevUntil/}
 */
declare const prevUntil: <T extends AnyNode>(this: Cheerio<T>, selector?: AcceptedFilters<Element_2> | null, filterSelector?: AcceptedFilters<Element_2>) => Cheerio<Element_2>;

/**
 * Processing instructions, including doc types.
 */
declare class ProcessingInstruction_2 extends DataNode {
    name: string;
    type: ElementType.Directive;
    constructor(name: string, data: string);
    get nodeType(): 1;
    /** If this is a doctype, the document type name (parse5 only). */
    "x-name"?: string;
    /** If this is a doctype, the document type public identifier (parse5 only). */
    "x-publicId"?: string;
    /** If this is a doctype, the document type system identifier (parse5 only). */
    "x-systemId"?: string;
}

/**
 * Method for getting and setting properties. Gets the property value for only
 * the first element in the matched set.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('input[type="checkbox"]').prop('checked');
 * //=> false
 *
 * $('input[type="checkbox"]').prop('checked', true).val();
 * //=> ok
 * ```
 *
 * @param name - Name of the property.
 * @returns If `value` is specified the instance itself, otherwise the prop's
 *   value.
 * @see {@link https://api.jquery.com/prop/}
 */
declare function prop<T extends AnyNode>(this: Cheerio<T>, name: 'tagName' | 'nodeName'): string | undefined;

declare function prop<T extends AnyNode>(this: Cheerio<T>, name: 'innerHTML' | 'outerHTML' | 'innerText' | 'textContent'): string | null;

/**
 * Get a parsed CSS style object.
 *
 * @param name - Name of the property.
 * @returns The style object, or `undefined` if the element has no `style`
 *   attribute.
 */
declare function prop<T extends AnyNode>(this: Cheerio<T>, name: 'style'): StyleProp | undefined;

/**
 * Resolve `href` or `src` of supported elements. Requires the `baseURI` option
 * to be set, and a global `URL` object to be part of the environment.
 *
 * @example With `baseURI` set to `'https://example.com'`:
 *
 * ```js
 * $('<img src="image.png">').prop('src');
 * //=> 'https://example.com/image.png'
 * ```
 *
 * @param name - Name of the property.
 * @returns The resolved URL, or `undefined` if the element is not supported.
 */
declare function prop<T extends AnyNode>(this: Cheerio<T>, name: 'href' | 'src'): string | undefined;

/**
 * Get a property of an element.
 *
 * @param name - Name of the property.
 * @returns The property's value.
 */
declare function prop<T extends AnyNode, K extends keyof Element_2>(this: Cheerio<T>, name: K): Element_2[K];

/**
 * Set a property of an element.
 *
 * @param name - Name of the property.
 * @param value - Value to set the property to.
 * @returns The instance itself.
 */
declare function prop<T extends AnyNode, K extends keyof Element_2>(this: Cheerio<T>, name: K, value: Element_2[K] | ((this: Element_2, i: number, prop: K) => Element_2[keyof Element_2])): Cheerio<T>;

/**
 * Set multiple properties of an element.
 *
 * @example
 *
 * ```js
 * $('input[type="checkbox"]').prop({
 *   checked: true,
 *   disabled: false,
 * });
 * ```
 *
 * @param map - Object of properties to set.
 * @returns The instance itself.
 */
declare function prop<T extends AnyNode>(this: Cheerio<T>, map: Record<string, string | Element_2[keyof Element_2] | boolean>): Cheerio<T>;

/**
 * Set a property of an element.
 *
 * @param name - Name of the property.
 * @param value - Value to set the property to.
 * @returns The instance itself.
 */
declare function prop<T extends AnyNode>(this: Cheerio<T>, name: string, value: string | boolean | null | ((this: Element_2, i: number, prop: string) => string | boolean)): Cheerio<T>;

/**
 * Get a property of an element.
 *
 * @param name - The property's name.
 * @returns The property's value.
 */
declare function prop<T extends AnyNode>(this: Cheerio<T>, name: string): string;

/** Where a value came from. */
export declare interface Provenance {
    /** The winning strategy's position in the field's list, from 0. */
    strategy: number;
    type: StrategyType;
    /** The text as the page had it, cut to 200 characters. */
    raw: string;
    /** What the strategy relied on, where that is not plain from the spec. */
    evidence?: string;
    /** The value came from a JSON block that had to be repaired. */
    repaired?: true;
    /** Whether the page bears the value out. Absent for a field that is not verified. */
    verified?: Verified;
    /** How the page speaks against what was read, in a sentence. A fallback that took a disputed match's turn has it too. */
    reason?: string;
    /** With `reason`: the value that was disputed. Unless a fallback won, the record's `data` has null in its place. */
    read?: Value;
    /** With `reason`: what the disputed amount really is. */
    role?: AmountRole;
    /** For a price: the former price that the page shows beside it. */
    former?: string;
    /** For a price that a selector read: `list_price` read the same amount, and is null for that reason. */
    regular?: true;
}

/** A failed page or rejected record of the latest run. */
declare interface Quarantined extends Failure, Partial<Values> {
}

declare enum QuoteType {
    NoValue = 0,
    Unquoted = 1,
    Single = 2,
    Double = 3
}

export declare type RecordData = Record<string, Value>;

declare interface Records {
    /** A CSS selector, or a strategy, that matches each record. Fields are read inside each match. `{ type: auto }` gives a product's variants. */
    each: string | Strategy;
}

declare type RecordStatus = "seen" | "not_seen" | "gone" | "held";

export declare interface Rejection {
    category: RejectionCategory;
    field?: string;
    message: string;
}

export declare type RejectionCategory = "missing_required" | "missing_identity" | "no_values" | "ambiguous_value" | "out_of_range" | "not_in_enum" | "pattern_mismatch" | "url_not_allowed" | "cross_check_failed" | "disputed";

/**
 * Removes the set of matched elements from the DOM and all their children.
 * `selector` filters the set of matched elements to be removed.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('.pear').remove();
 * $.html();
 * //=>  <ul id="fruits">
 * //      <li class="apple">Apple</li>
 * //      <li class="orange">Orange</li>
 * //    </ul>
 * ```
 *
 * @param selector - Optional selector for elements to remove.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/remove/}
 */
declare function remove<T extends AnyNode>(this: Cheerio<T>, selector?: string): Cheerio<T>;

/**
 * Method for removing attributes by `name`.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('.pear').removeAttr('class').prop('outerHTML');
 * //=> <li>Pear</li>
 *
 * $('.apple').attr('id', 'favorite');
 * $('.apple').removeAttr('id class').prop('outerHTML');
 * //=> <li>Apple</li>
 * ```
 *
 * @param name - Name of the attribute.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/removeAttr/}
 */
declare function removeAttr<T extends AnyNode>(this: Cheerio<T>, name: string): Cheerio<T>;

/**
 * Removes one or more space-separated classes from the selected elements. If no
 * `className` is defined, all classes will be removed. Also accepts a
 * `function`.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('.pear').removeClass('pear').prop('outerHTML');
 * //=> <li class="">Pear</li>
 *
 * $('.apple').addClass('red').removeClass().prop('outerHTML');
 * //=> <li class="">Apple</li>
 * ```
 *
 * @param name - Name of the class. If not specified, removes all elements.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/removeClass/}
 */
declare function removeClass<T extends AnyNode, R extends ArrayLike<T>>(this: R, name?: string | ((this: Element_2, i: number, className: string) => string | undefined)): R;

declare interface Render {
    /** A CSS selector that matches once the page is ready, as a `page.require` marker does. Default: wait until the page makes no more requests. */
    wait_for?: string;
    /** Requests of the page that are not made: those whose URL holds one of these texts, such as `/recommendations`. */
    skip?: string[];
}

/** The pull-request comment. It shows less of each list, then fewer specs, until it fits, and says what it left out. */
export declare function renderCheckMarkdown(report: CheckReport, { maxLength, footer, diagnosticsUrl }: MarkdownOptions): string;

declare interface Repair {
    /** A field's name, or `records.each`, `page.require`, `source.next` or `source.follow`. */
    part: string;
    /** For a field: its new primary. */
    strategy?: SuggestedStrategy;
    /** For the other parts: the selector that joins the old one. */
    selector?: string;
    evidence: RepairEvidence;
    /** The pages that it repairs. */
    pages: string[];
    /** One sentence, with code in backticks. */
    summary: string;
}

export declare const repair: typeof repair_2;

/** Proposes strategies for the fields that fixtures show to be broken. */
declare function repair_2(options: RepairOptions): Promise<RepairReport>;

declare interface RepairCandidate {
    strategy: SuggestedStrategy;
    /** What it reads on a few pages, first those on which the candidates differ. */
    values: {
        page: string;
        value: Value;
    }[];
}

/** What a repair rests on, strongest first. */
declare type RepairEvidence = "expected" | "fallback" | "last_good" | "verified" | "likeness";

export declare interface RepairOptions extends StateOptions {
    /** A name or a path. */
    spec: string;
    /** Change the spec, instead of only proposing to. */
    write?: boolean;
    /** Also read the failing pages that the monitor kept. With `write`, those that the repair mends become fixtures. */
    fromDrift?: boolean;
}

export declare interface RepairReport {
    name: string;
    /** The spec's path. */
    file: string;
    from: string;
    /** The new version. It and `patch` are absent where nothing was repaired. */
    to?: string;
    /** A unified diff of the spec, for `git apply` in the folder that holds `schemas/`. */
    patch?: string;
    pages: number;
    repairs: Repair[];
    abstentions: Abstention[];
    /** The pages that fail even so. */
    unmended: {
        fixture: string;
        reason: string;
    }[];
    /** The spec was changed on disk, and these fixtures were added. */
    written?: {
        fixtures: string[];
    };
}

/**
 * Replaces matched elements with `content`.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * const plum = $('<li class="plum">Plum</li>');
 * $('.pear').replaceWith(plum);
 * $.html();
 * //=> <ul id="fruits">
 * //     <li class="apple">Apple</li>
 * //     <li class="orange">Orange</li>
 * //     <li class="plum">Plum</li>
 * //   </ul>
 * ```
 *
 * @param content - Replacement for matched elements.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/replaceWith/}
 */
declare function replaceWith<T extends AnyNode>(this: Cheerio<T>, content: AcceptedElems<AnyNode>): Cheerio<T>;

declare interface Request_2 extends StateOptions {
    /** Records whose held or disputed values are right, each by identity, URL or the value of any column of its row; and alerts, such as `null_rate:brand`, whose change is real. */
    ids?: string[];
    /** Every value that was reported as held; and the last run, where all that blocked it can be confirmed. */
    all?: boolean;
    /** Refuse unless this is the site's last run, so that nothing is released which came after the review. */
    run?: string;
    /** Only say what would be published. */
    dryRun?: boolean;
    /** The clock. Default: the real one. */
    now?(): Date;
}

declare interface RequiredUnless {
    /** Not required when one of these fields has one of these values, as in `{ availability: [out_of_stock] }`. */
    unless: Record<string, LiteralValue[]>;
}

export declare const restore: typeof restore_2;

/** Publishes a site's earlier records again. The changes since stay in its history, marked as retracted. */
declare function restore_2(options: RestoreOptions): Promise<RestoreReport>;

export declare interface RestoredRecord {
    id: string;
    url: string;
    /** The fields that differ. */
    before: RecordData;
    after: RecordData;
    /** Null where there was, or is, no such record. */
    statusBefore: RecordStatus | null;
    status: RecordStatus | null;
}

export declare interface RestoreOptions extends StateOptions {
    /** A name or a path. */
    spec: string;
    /** A run's id, or a time. Default: before the last run, `confirm` or `restore` that changed a record. */
    to?: string;
    /** Only make damaged state whole, and go back to nothing. */
    mend?: boolean;
    /** Only say what would be published. */
    dryRun?: boolean;
    /** The clock. Default: the real one. */
    now?(): Date;
}

export declare interface RestoreReport {
    spec: string;
    dryRun: boolean;
    /** The run whose data was published; null where it could not be read. */
    from: Stamp | null;
    /** The run whose data is published now; null where files were only mended. */
    to: Stamp | null;
    /** How many records differ between the two. */
    changes: number;
    changed: RestoredRecord[];
    /** The runs that are taken back, and how many changes are now marked `retracted`. */
    retracted: {
        runs: string[];
        changes: number;
    };
    mended: Mended[];
}

/** The `retention` section of sitespec.yml. */
declare interface RetentionSettings {
    /**
     * Drop a record after it has been missing for this many days. By default it is kept, marked, for ever.
     * @minimum 1
     */
    missing_days?: number;
    /**
     * Forget changes after this many days. By default they are kept for ever.
     * @minimum 1
     */
    history_days?: number;
    /**
     * An interrupted run resumes if it began no more than this many hours ago, and else starts afresh.
     * @default 36
     * @minimum 0
     */
    checkpoint_hours?: number;
}

/**
 * Sometimes you need to work with the top-level root element. To query it, you
 * can use `$.root()`.
 *
 * @category Static
 * @example
 *
 * ```js
 * $.root().append('<ul id="vegetables"></ul>').html();
 * //=> <ul id="fruits">...</ul><ul id="vegetables"></ul>
 * ```
 *
 * @returns Cheerio instance wrapping the root node.
 * @alias Cheerio.root
 */
declare function root(this: CheerioAPI): Cheerio<Document_2>;

/**
 * Why a row of a sheet has no record, where no page has failed. `pending`: no run has read it yet. `not_listed`: the
 * spec's listings do not have it. `no_such_variant`, `ambiguous_variant`: its page does not have the one product that it names.
 */
export declare type RowReason = "pending" | "disabled" | "not_listed" | "no_such_variant" | "ambiguous_variant" | "no_spec" | "invalid_row";

/** What is remembered of one site's run. */
declare interface RunSummary {
    runId: string;
    /** When the run began, in ISO 8601. */
    at: string;
    decision: Decision;
    /** The spec's version; null where the spec does not load. */
    version: string | null;
    /** The version of the spec that it extends. */
    parentVersion?: string;
    toolVersion: string;
    policy: GatePolicy;
    counts: Counts;
    /** Why the decision is `blocked`. */
    blocks: Block[];
    /** It read fixtures, and not the live site. */
    stored?: true;
    /** The run was blocked, and `confirm` published it at this time. */
    confirmedAt?: string;
}

/** A page or record that shows a cause. */
declare interface Sample {
    url: string;
    id?: string;
    lastGood?: Value;
    now?: Value;
    /** Backticks mark code. */
    note?: string;
}

declare interface Searchable {
    /** The first match of a CSS selector. */
    first(selector: string): PluginElement | undefined;
    all(selector: string): PluginElement[];
}

/** @pattern ^SITESPEC_[A-Z0-9_]+$ */
declare type SecretName = string;

declare interface SecretReference {
    /**
     * The environment variable that holds the value.
     * @pattern ^SITESPEC_[A-Z0-9_]+$
     */
    env: string;
}

declare type SelectorSpecial = '.' | '#' | ':' | '|' | '>' | '+' | '~' | '[';

/**
 * Type for identifying selectors. Allows us to "upgrade" queries using
 * selectors to return `Element`s.
 */
declare type SelectorType = `${SelectorSpecial}${AlphaNumeric}${string}` | `${AlphaNumeric}${string}`;

/**
 * Encode a set of form elements as a string for submission.
 *
 * @category Forms
 * @example
 *
 * ```js
 * $('<form><input name="foo" value="bar" /></form>').serialize();
 * //=> 'foo=bar'
 * ```
 *
 * @returns The serialized form.
 * @see {@link https://api.jquery.com/serialize/}
 */
declare function serialize<T extends AnyNode>(this: Cheerio<T>): string;

/**
 * Encode a set of form elements as an array of names and values.
 *
 * @category Forms
 * @example
 *
 * ```js
 * $('<form><input name="foo" value="bar" /></form>').serializeArray();
 * //=> [ { name: 'foo', value: 'bar' } ]
 * ```
 *
 * @returns The serialized form.
 * @see {@link https://api.jquery.com/serializeArray/}
 */
declare function serializeArray<T extends AnyNode>(this: Cheerio<T>): {
    name: string;
    value: string;
}[];

export declare type Severity = "error" | "warning" | "notice";

declare interface SharedOptions extends SpecsOptions, StateOptions {
    /**
     * Is told of each site that cannot be read (an error), and of those whose changes are not all known (a warning).
     * The other sites are exported. Without it, an error rejects the job once they have been.
     */
    onProblem?(problem: Diagnostic): void;
    /** The clock by which data is stale, and from which `24h` counts back. */
    now?(): Date;
}

/**
 * Get the siblings of each element (excluding the element) in the set of
 * matched elements, optionally filtered by a selector.
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('.pear').siblings().length;
 * //=> 2
 *
 * $('.pear').siblings('.orange').length;
 * //=> 1
 * ```
 *
 * @param selector - If specified filter for siblings.
 * @returns The siblings.
 * @see {@link https://api.jquery.com/siblings/}
 */
declare const siblings: <T extends AnyNode>(this: Cheerio<T>, selector?: AcceptedFilters<Element_2>) => Cheerio<Element_2>;

declare interface Sitemap {
    /** A sitemap or an index of sitemaps, compressed or not. Default: those that the site's robots.txt names. */
    url?: string;
    /** A regular expression: only the pages whose URL holds a match are read. */
    match?: string;
    /** A regular expression: of the sitemaps that an index names, only those whose URL holds a match are read. */
    within?: string;
}

export declare interface SiteReport extends Omit<RunSummary, "runId" | "at"> {
    name: string;
    /**
     * How many pages are validated and checkpointed; `resumed` counts those taken over from an interrupted run, and `left`
     * the product pages that a paused run leaves to the next.
     */
    checkpoint: {
        page: number;
        resumed?: number;
        left?: number;
        discarded?: "spec_changed" | "stale" | "damaged";
    };
    /** Failed pages first, then rejected records; at most 100. */
    failures: Failure[];
    /** Listings that have a next page which the spec does not follow, so that their later records are not read; at most 3. */
    unfollowed?: string[];
    /** Second pages that repeat the first, on a site where `next.param` led to no new page at all; at most 3. */
    repeatedPages?: string[];
    /** At most 100. */
    held: HeldValue[];
    alerts: Alert[];
    /** When the data that is now published was read; null where there is none. */
    seenAt: string | null;
    /** Why the site could not run: a broken spec, a missing secret, state that cannot be read or written. */
    diagnostics: Diagnostic[];
}

/** A job could not run, for a reason that the user can mend. Shown without a stack trace. */
export declare class SitespecError extends Error {
    readonly name = "SitespecError";
    readonly diagnostics: Diagnostic[];
    constructor(problem: Omit<Diagnostic, "severity"> | Diagnostic[]);
}

export declare interface SiteStatus {
    name: string;
    /** The shop's host name; like `version`, null where the spec does not load. */
    site: string | null;
    version: string | null;
    health: Health;
    /** Null unless it is `broken`, `blocked`, `stale` or `drifting`. */
    trouble: Trouble | null;
    /** Why its spec is disabled. */
    disabled?: string;
    /** The latest run, and when it ran; null before the first. */
    decision: Decision | null;
    lastRunAt: string | null;
    /** When the published data was read; null where there is none. */
    seenAt: string | null;
    /** Published records that the latest published run found, the held ones included. */
    records: number;
    held: number;
    alerts: Alert[];
    /** Why the latest run was blocked. Backticks mark code. */
    blocks: string[];
    /** The latest finished runs, oldest first. */
    runs: {
        at: string;
        published: boolean;
    }[];
    /** For each field, the share that primary strategies won in each of `runs`; null where a run saw none. */
    winRates: Record<string, (number | null)[]>;
    /** Its own issue, while that is open. */
    issue: {
        number: number;
        url: string;
    } | null;
    diagnostics: Diagnostic[];
}

export declare interface SkippedPage {
    url: string;
    /** Why the page is unfit to be a fixture, or the category of a failed fetch. */
    category: "duplicate" | "redaction_changes_values" | Visit["outcome"];
    message: string;
}

/**
 * Gets the elements matching the specified range (0-based position).
 *
 * @category Traversing
 * @example
 *
 * ```js
 * $('li').slice(1).eq(0).text();
 * //=> 'Orange'
 *
 * $('li').slice(1, 2).length;
 * //=> 1
 * ```
 *
 * @param start - A position at which the elements begin to be selected. If
 *   negative, it indicates an offset from the end of the set.
 * @param end - A position at which the elements stop being selected. If
 *   negative, it indicates an offset from the end of the set. If omitted, the
 *   range continues until the end of the set.
 * @returns The elements matching the specified range.
 * @see {@link https://api.jquery.com/slice/}
 */
declare function slice<T>(this: Cheerio<T>, start?: number, end?: number): Cheerio<T>;

declare interface SourceCodeLocation {
    /** One-based line index of the first character. */
    startLine: number;
    /** One-based column index of the first character. */
    startCol: number;
    /** Zero-based first character index. */
    startOffset: number;
    /** One-based line index of the last character. */
    endLine: number;
    /** One-based column index of the last character. Points directly *after* the last character. */
    endCol: number;
    /** Zero-based last character index. Points directly *after* the last character. */
    endOffset: number;
}

declare interface SourceDefaults extends Pace {
    /** Request headers, such as `Accept-Language`. A secret is for one shop, and so belongs in its spec. */
    headers?: Record<string, string>;
    /**
     * The environment variable that holds the URL of an HTTP proxy.
     * @pattern ^SITESPEC_[A-Z0-9_]+$
     */
    proxy_env?: string;
    /** Keep failing pages as drift evidence even though they were fetched with a secret header. */
    keep_evidence?: boolean;
}

/** Where the monitor finds pages, and how it asks for them. */
declare interface SourceRules extends Pace {
    /** Pages to fetch: product pages, or listings. */
    urls?: string[];
    /** A file with a `url` column, or one URL a line, relative to the folder that holds `schemas/`. Other columns travel to the export. */
    urls_file?: string;
    /** A sitemap that lists the pages. */
    sitemap?: Sitemap;
    /** Treat the URLs as listings that link to detail pages, and read the records from those. */
    follow?: Links;
    /** How a listing leads to its next page. */
    next?: NextPage;
    /** What may be fetched. Default: `site`, its subdomains, and the origins that `urls` and `urls_file` name. */
    allow?: Allow;
    /** How the listed pages and their next pages are asked for, where that is no plain GET. */
    request?: PageRequest;
    /** Fetched first, in order, as to choose a store or a currency. The cookies that they set last for the site's run. */
    before?: (string | FirstRequest)[];
    /** The encoding of the pages, such as `windows-1252`, for a shop that names the wrong one. */
    charset?: string;
    /**
     * `false` always asks for whole pages, for a shop that answers "not modified" when its prices have changed.
     * @default true
     */
    conditional?: boolean;
    /** Request headers, such as `Accept-Language`. A secret is written `{ env: SITESPEC_NAME }`. */
    headers?: Record<string, string | SecretReference>;
    /**
     * The environment variable that holds the URL of an HTTP proxy for all of this site's requests.
     * @pattern ^SITESPEC_[A-Z0-9_]+$
     */
    proxy_env?: string;
    /** `SITESPEC_*` environment variables whose values the plugin's `fetch` hook is given, such as a signing key. */
    plugin_secrets?: SecretName[];
    /** Whether failing pages are kept as drift evidence. By default they are, unless they were fetched with a secret. */
    keep_evidence?: boolean;
    /** Fetch with a headless browser. */
    render?: Render;
}

export declare interface SpecCheck {
    name: string;
    file: string;
    /** Null for a new spec; empty where the version cannot be read. */
    from: string | null;
    /** Null for a deleted spec; empty where the version cannot be read. */
    to: string | null;
    /** The changelog entries that the change adds. */
    changelog: string[];
    /** The change to the rules, as unified diff hunks. */
    patch: string;
    /** How many fixtures were replayed. */
    fixtures: number;
    /** How many valid records the candidate reads from them. */
    records: number;
    /** Worst first. */
    differences: Difference[];
    wins: StrategyWins[];
    /**
     * The fields that other strategies win than on the base, or on other numbers of fixtures, or that gain a strategy in
     * this very file.
     */
    winsChanged?: string[];
    /** The spec or one of its fixtures has an error, so an empty `differences` does not show that all is well. */
    hasErrors?: true;
}

/**
 * One site's extraction rules.
 * @schema spec
 */
export declare interface SpecFile {
    /** The JSON Schema, for editors. */
    $schema?: string;
    /**
     * Major.minor.patch. Any change of meaning needs a higher one: `sitespec bump` picks it.
     * @pattern ^(0|[1-9]\d{0,8})\.(0|[1-9]\d{0,8})\.(0|[1-9]\d{0,8})$
     */
    version: string;
    /**
     * The shop's host name, such as `shop.example`.
     * @pattern ^[^\s/@?#]+$
     */
    site: string;
    /** Newest first, each as "<version>: <what changed>". */
    changelog?: string[];
    /** The name of a spec to inherit from, which may itself extend one: platform, shop, country. A field here replaces the parent's. */
    extends?: string;
    /** Why the site is not fetched for now. Its records are exported as `stale`. This needs no new version. */
    disabled?: string | boolean;
    /**
     * The spec's former name, whose state and history it takes over. This needs no new version.
     * @pattern ^[^./\\][^/\\]*$
     */
    renamed_from?: string;
    /** How the site displays numbers and dates, such as `de-DE`. */
    locale?: string;
    /** Who is told when the site drifts, such as `@acme/pricing`. */
    owners?: string[];
    /** CSS selectors that tell what kind of page this is. They are judged before any field. */
    page?: PageRules;
    /** For pages that hold several records. Without it, a page is one record. */
    records?: Records;
    /**
     * The fields that name a record from run to run. Default: the `url` field, else the page's URL.
     * @minItems 1
     */
    identity?: string[];
    /** What to read, by field name. Required, unless the spec `extends` another. */
    fields?: Record<string, FieldRules>;
    /** Where the monitor finds pages, and how it asks for them. */
    source?: SourceRules;
    /**
     * `plugin` runs code, only where rules cannot do the job.
     * @default "rules"
     */
    engine?: "rules" | "plugin";
    /** With `engine: plugin`: the module, relative to the folder that holds `schemas/`. */
    plugin?: string;
    /** When fallbacks that win count as drift. */
    drift?: DriftSettings;
    /** When a run may be published. */
    gate?: GateSettings;
}

export declare interface SpecsOptions extends JobOptions {
    /** Names or paths. Default: every spec. */
    specs?: string[];
}

export declare interface SpecTest {
    name: string;
    /** How many were replayed: all but the retired. */
    fixtures: number;
    passed: number;
    failed: number;
    /** They read, but no expected file says what they must give. */
    unasserted: number;
    retired: number;
}

/** Which run read something, when it began, and with which version of the spec. */
declare interface Stamp {
    runId: string;
    at: string;
    version: string;
    /** The version of the spec that it extends. */
    parentVersion?: string;
}

declare interface StateNeed {
    /** Default: all. */
    sites?: string[];
    /**
     * `summary` has runs and alerts. `current`, the default, has all that a run needs, with the latest run's changes.
     * `evidence` adds the kept pages to that, and `history` the older changes.
     */
    files?: "summary" | "current" | "evidence" | "history" | "all";
    /** With `history`: no further back than this. */
    since?: Moment;
}

declare interface StateOptions extends JobOptions {
    /** The state folder, relative to `cwd`, or state that is already open. Default: `.sitespec/` beside the specs. */
    state?: string | (Partial<OpenState> & Pick<OpenState, "folder">);
    /** Use this branch of `origin` in place of a folder; `true` means `sitespec-state`. */
    stateBranch?: string | boolean;
}

declare namespace staticMethods {
    export {
        html,
        xml,
        text,
        parseHTML,
        root,
        contains,
        extract_3 as extract,
        merge
    }
}

declare type StaticType = typeof staticMethods;

declare const status_2: typeof status_3;
export { status_2 as status }

/** The health of every site, worst first. A site whose spec or state cannot be read is listed as `broken`. */
declare function status_3(options?: StatusOptions): Promise<StatusReport>;

export declare interface StatusOptions extends SpecsOptions, StateOptions {
    /** Also write the status page into this folder: `index.html`, and its data in `sitespec-data/`. */
    html?: string;
    /** The clock. Default: the real one. */
    now?: () => Date;
}

/** The `status_page` section of sitespec.yml. */
declare interface StatusPageSettings {
    /** The watch list's column whose value is the same for one product at all retailers. Default: one named like `Our SKU`. */
    product_column?: string;
    /** The column that holds your own price. Default: one named like `Our price`. */
    price_column?: string;
    /**
     * The currency of your own prices, where the sheet does not say.
     * @pattern ^[A-Z]{3}$
     */
    currency?: string;
    /**
     * How many days of changes the page lists.
     * @default 30
     * @asType integer
     * @minimum 1
     * @maximum 36500
     */
    change_days?: number;
    /**
     * How many days its charts reach back.
     * @default 400
     * @asType integer
     * @minimum 1
     * @maximum 36500
     */
    chart_days?: number;
}

/** The result of `sitespec status`. */
export declare interface StatusReport {
    /** The time by which ages are judged. */
    at: string;
    totals: Record<Health, number>;
    /** Worst first. */
    sites: SiteStatus[];
    /** Why the watch list cannot be read, and its rows that no spec takes. Absent where specs were named, or all is well. */
    watchList?: Diagnostic[];
    /** The page that `html` wrote. */
    page?: string;
}

/** A published record. Its line changes only when the site does. `data` is empty if it was held from the start. */
declare interface StoredRecord extends Values {
    id: string;
    /** The record's `url` field, else its page. */
    url: string;
    status: RecordStatus;
    /** When `data` last changed. */
    changedAt: string;
    /** The page that was asked for. Records of paginated listings, which wander from page to page, have none. */
    requested?: string;
    /** Other pages that were asked for, and that gave it too. */
    alsoRequested?: string[];
    /** In place of `requested`: another product's page, which redirects here. */
    redirectedFrom?: string;
    /** The other columns of its first row in a sheet. An export takes them from the sheet itself, where that is at hand. */
    columns?: Record<string, string>;
    /** When `data` was last read. Absent while the status is `seen`: see `lastSeenOf`. */
    lastSeen?: Stamp;
    missingSince?: string;
    /** Why it is missing, where that is known. */
    reason?: FailureCategory;
    /** For a field that now has no value: its last value and currency, which the next value is compared with. */
    lastKnown?: Record<string, {
        value: Value;
        currency: Value;
    }>;
    /** For each money field, a few amounts that were published before. A return to one of them is not held. */
    earlier?: Record<string, string[]>;
    /** For each field whose disputed value a person confirmed: a fingerprint of that dispute. */
    accepted?: Record<string, string>;
    /** What the site shows instead of `data`, until `confirm` releases it. Without `why`, each of `fields` moved too far. */
    held?: Values & {
        fields: string[];
        why?: Record<string, Hold>;
        stamp: Stamp;
        page: Origin;
    };
}

export declare interface Strategy extends StrategyOptions, StrategyModifiers {
    /** How to find the text. */
    type: StrategyType;
}

/** A strategy as people see it, counted from 1: `css #1`. */
export declare function strategyLabel({ type, strategy }: Pick<Provenance, "type" | "strategy">): string;

/** Any strategy takes these. */
declare interface StrategyModifiers {
    /** A win by this strategy is not drift. The first strategy is always primary. */
    primary?: boolean;
    /** A regular expression whose group 1 is the text to read. `regex-json` runs it on the page's source. */
    pattern?: string;
    /** Translates text, in order and without regard to case. A key must match the whole text; a key written `/…/` is searched for. */
    map?: Record<string, LiteralValue>;
    /**
     * Multiplies the amount: 0.01 reads cents.
     * @exclusiveMinimum 0
     */
    scale?: number;
    /** The value when the strategy matches at all. */
    present_means?: LiteralValue;
    /** The value when the strategy matches nothing. */
    absent_means?: LiteralValue;
    /**
     * Puts the text in the place of `{}`, as in `/products/{}` for a link that is made from a handle.
     * @pattern \{\}
     */
    template?: string;
    /** Under `records.each`: `parent` reads the object or element that holds the record, and `page` the whole page. */
    scope?: "record" | "parent" | "page";
}

/** Each strategy type takes some of these: see its entry in the strategy table. */
declare interface StrategyOptions {
    /**
     * A CSS selector; for `xpath`, an XPath 1.0 expression; for `json`, the script that holds the data. The first match counts.
     * @minLength 1
     */
    selector?: string;
    /** Read this attribute instead of the element's text. */
    attribute?: string;
    /** A dotted path such as `offers.price`; for `json`, an RFC 9535 JSONPath such as `$.product.price`. */
    path?: string;
    /** The schema.org type of the item to read. Default: the page's main product. */
    "@type"?: string;
    /** For `json`: the script variable that holds the data, such as `__INITIAL_STATE__`. */
    variable?: string;
    /** For `const`: the value. */
    value?: LiteralValue;
    /** For `auto`: what to read. Default: the field's name. */
    property?: string;
}

export declare type StrategyType = "css" | "xpath" | "ld+json" | "microdata" | "regex-json" | "json" | "url" | "plugin" | "const" | "auto";

/** On how many fixtures one of the candidate's strategies won. */
export declare interface StrategyWins {
    field: string;
    strategy: number;
    type: StrategyType;
    description: string;
    primary: boolean;
    fixtures: number;
}

declare interface StyleProp {
    length: number;
    [key: string]: string | number;
    [index: number]: string;
}

/** A strategy as a spec spells it. */
declare interface SuggestedStrategy {
    type: StrategyType;
    selector?: string;
    attribute?: string;
    path?: string;
    pattern?: string;
}

declare interface TagSourceCodeLocation extends SourceCodeLocation {
    startTag?: SourceCodeLocation;
    endTag?: SourceCodeLocation;
}

/** A page to fetch. */
declare interface Target {
    url: string;
    /**
     * `links`: a listing under `source.follow`. `followed`: a product page there. `mapped`: a page that a sitemap lists,
     * which is most likely a product's.
     */
    kind: "sitemap" | "listing" | "links" | "product" | "followed" | "mapped";
    /** A listing's next page. */
    continued?: true;
    /** A row of the watch list or of `urls_file` names it. */
    isRow?: true;
    columns?: Record<string, string>;
}

export declare const test: typeof test_2;

/** Replays fixtures against their expected files. */
declare function test_2({ cwd, specs }?: SpecsOptions): Promise<TestReport>;

/**
 * The result of `sitespec test`.
 * @schema test-report
 */
export declare interface TestReport {
    verdict: "pass" | "fail";
    diagnostics: Diagnostic[];
    specs: SpecTest[];
}

/**
 * Render the document as text.
 *
 * This returns the `textContent` of the passed elements. The result will
 * include the contents of `<script>` and `<style>` elements. To avoid this, use
 * `.prop('innerText')` instead.
 *
 * @category Static
 * @param elements - Elements to render.
 * @returns The rendered document.
 */
declare function text(this: CheerioAPI | void, elements?: ArrayLike<AnyNode>): string;

/**
 * Text within the document.
 */
declare class Text_2 extends DataNode {
    type: ElementType.Text;
    get nodeType(): 3;
}

/**
 * Get the combined text contents of each element in the set of matched
 * elements, including their descendants.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('.orange').text();
 * //=> Orange
 *
 * $('ul').text();
 * //=>  Apple
 * //    Orange
 * //    Pear
 * ```
 *
 * @returns The text contents of the collection.
 * @see {@link https://api.jquery.com/text/}
 */
declare function text_2<T extends AnyNode>(this: Cheerio<T>): string;

/**
 * Set the content of each element in the set of matched elements to the
 * specified text.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * $('.orange').text('Orange');
 * //=> <div class="orange">Orange</div>
 * ```
 *
 * @param str - The text to set as the content of each matched element.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/text/}
 */
declare function text_2<T extends AnyNode>(this: Cheerio<T>, str: string | ((this: AnyNode, i: number, text: string) => string)): Cheerio<T>;

/**
 * Retrieve all the DOM elements contained in the jQuery set as an array.
 *
 * @example
 *
 * ```js
 * $('li').toArray();
 * //=> [ {...}, {...}, {...} ]
 * ```
 *
 * @returns The contained items.
 */
declare function toArray<T>(this: Cheerio<T>): T[];

/**
 * Add or remove class(es) from the matched elements, depending on either the
 * class's presence or the value of the switch argument. Also accepts a
 * `function`.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('.apple.green').toggleClass('fruit green red').prop('outerHTML');
 * //=> <li class="apple fruit red">Apple</li>
 *
 * $('.apple.green').toggleClass('fruit green red', true).prop('outerHTML');
 * //=> <li class="apple green fruit red">Apple</li>
 * ```
 *
 * @param value - Name of the class. Can also be a function.
 * @param stateVal - If specified the state of the class.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/toggleClass/}
 */
declare function toggleClass<T extends AnyNode, R extends ArrayLike<T>>(this: R, value?: string | ((this: Element_2, i: number, className: string, stateVal?: boolean) => string), stateVal?: boolean): R;

declare class Tokenizer {
    private readonly cbs;
    /** The current state the tokenizer is in. */
    private state;
    /** The read buffer. */
    private buffer;
    /** The beginning of the section that is currently being read. */
    private sectionStart;
    /** The index within the buffer that we are currently looking at. */
    private index;
    /** The start of the last entity. */
    private entityStart;
    /** Some behavior, eg. when decoding entities, is done while we are in another state. This keeps track of the other state type. */
    private baseState;
    /** For special parsing behavior inside of script and style tags. */
    private isSpecial;
    /** Indicates whether the tokenizer has been paused. */
    running: boolean;
    /** The offset of the current buffer. */
    private offset;
    private readonly xmlMode;
    private readonly decodeEntities;
    private readonly entityDecoder;
    constructor({ xmlMode, decodeEntities, }: {
        xmlMode?: boolean;
        decodeEntities?: boolean;
    }, cbs: Callbacks);
    reset(): void;
    write(chunk: string): void;
    end(): void;
    pause(): void;
    resume(): void;
    private stateText;
    private currentSequence;
    private sequenceIndex;
    private stateSpecialStartSequence;
    /** Look for an end tag. For <title> tags, also decode entities. */
    private stateInSpecialTag;
    private stateCDATASequence;
    /**
     * When we wait for one specific character, we can speed things up
     * by skipping through the buffer until we find it.
     *
     * @returns Whether the character was found.
     */
    private fastForwardTo;
    /**
     * Comments and CDATA end with `-->` and `]]>`.
     *
     * Their common qualities are:
     * - Their end sequences have a distinct character they start with.
     * - That character is then repeated, so we have to check multiple repeats.
     * - All characters but the start character of the sequence can be skipped.
     */
    private stateInCommentLike;
    /**
     * HTML only allows ASCII alpha characters (a-z and A-Z) at the beginning of a tag name.
     *
     * XML allows a lot more characters here (@see https://www.w3.org/TR/REC-xml/#NT-NameStartChar).
     * We allow anything that wouldn't end the tag.
     */
    private isTagStartChar;
    private startSpecial;
    private stateBeforeTagName;
    private stateInTagName;
    private stateBeforeClosingTagName;
    private stateInClosingTagName;
    private stateAfterClosingTagName;
    private stateBeforeAttributeName;
    private stateInSelfClosingTag;
    private stateInAttributeName;
    private stateAfterAttributeName;
    private stateBeforeAttributeValue;
    private handleInAttributeValue;
    private stateInAttributeValueDoubleQuotes;
    private stateInAttributeValueSingleQuotes;
    private stateInAttributeValueNoQuotes;
    private stateBeforeDeclaration;
    private stateInDeclaration;
    private stateInProcessingInstruction;
    private stateBeforeComment;
    private stateInSpecialComment;
    private stateBeforeSpecialS;
    private stateBeforeSpecialT;
    private startEntity;
    private stateInEntity;
    /**
     * Remove data that has already been consumed from the buffer.
     */
    private cleanup;
    private shouldContinue;
    /**
     * Iterates through the buffer, calling the function corresponding to the current state.
     *
     * States that are more likely to be hit are higher up, as a performance improvement.
     */
    private parse;
    private finish;
    /** Handle any trailing data. */
    private handleTrailingData;
    private emitCodePoint;
}

/** What the people on one channel know of a site's trouble, or of an incident. */
declare interface Told {
    /** The causes that they have been told of; none once it has recovered. */
    causes: string[];
    /** Causes that they asked not to hear of. */
    muted: string[];
    /** When the latest run that they know of ran. */
    at: string;
}

/**
 * Turns the collection to a string. Alias for `.html()`.
 *
 * @category Manipulation
 * @returns The rendered document.
 */
declare function toString_2<T extends AnyNode>(this: Cheerio<T>): string;

declare namespace Traversing {
    export {
        find,
        _findBySelector,
        closest,
        contents,
        each,
        map,
        filter,
        filterArray,
        is,
        not,
        has,
        first,
        last,
        eq,
        get,
        toArray,
        index,
        slice,
        end,
        add,
        addBack,
        parent_2 as parent,
        parents,
        parentsUntil,
        next,
        nextAll,
        nextUntil,
        prev,
        prevAll,
        prevUntil,
        siblings,
        children
    }
}

/**
 * Tree adapter is a set of utility functions that provides minimal required abstraction layer beetween parser and a specific AST format.
 * Note that `TreeAdapter` is not designed to be a general purpose AST manipulation library. You can build such library
 * on top of existing `TreeAdapter` or use one of the existing libraries from npm.
 *
 * @see Have a look at the default tree adapter for reference.
 */
declare interface TreeAdapter<T extends TreeAdapterTypeMap = TreeAdapterTypeMap> {
    /**
     * Copies attributes to the given element. Only attributes that are not yet present in the element are copied.
     *
     * @param recipient - Element to copy attributes into.
     * @param attrs - Attributes to copy.
     */
    adoptAttributes(recipient: T['element'], attrs: Attribute[]): void;
    /**
     * Appends a child node to the given parent node.
     *
     * @param parentNode - Parent node.
     * @param newNode -  Child node.
     */
    appendChild(parentNode: T['parentNode'], newNode: T['childNode']): void;
    /**
     * Creates a comment node.
     *
     * @param data - Comment text.
     */
    createCommentNode(data: string): T['commentNode'];
    /**
     * Creates a text node.
     *
     * @param value - Text.
     */
    createTextNode(value: string): T['textNode'];
    /**
     * Creates a document node.
     */
    createDocument(): T['document'];
    /**
     * Creates a document fragment node.
     */
    createDocumentFragment(): T['documentFragment'];
    /**
     * Creates an element node.
     *
     * @param tagName - Tag name of the element.
     * @param namespaceURI - Namespace of the element.
     * @param attrs - Attribute name-value pair array. Foreign attributes may contain `namespace` and `prefix` fields as well.
     */
    createElement(tagName: string, namespaceURI: NS, attrs: Attribute[]): T['element'];
    /**
     * Removes a node from its parent.
     *
     * @param node - Node to remove.
     */
    detachNode(node: T['childNode']): void;
    /**
     * Returns the given element's attributes in an array, in the form of name-value pairs.
     * Foreign attributes may contain `namespace` and `prefix` fields as well.
     *
     * @param element - Element.
     */
    getAttrList(element: T['element']): Attribute[];
    /**
     * Returns the given node's children in an array.
     *
     * @param node - Node.
     */
    getChildNodes(node: T['parentNode']): T['childNode'][];
    /**
     * Returns the given comment node's content.
     *
     * @param commentNode - Comment node.
     */
    getCommentNodeContent(commentNode: T['commentNode']): string;
    /**
     * Returns [document mode](https://dom.spec.whatwg.org/#concept-document-limited-quirks).
     *
     * @param document - Document node.
     */
    getDocumentMode(document: T['document']): DOCUMENT_MODE;
    /**
     * Returns the given document type node's name.
     *
     * @param doctypeNode - Document type node.
     */
    getDocumentTypeNodeName(doctypeNode: T['documentType']): string;
    /**
     * Returns the given document type node's public identifier.
     *
     * @param doctypeNode - Document type node.
     */
    getDocumentTypeNodePublicId(doctypeNode: T['documentType']): string;
    /**
     * Returns the given document type node's system identifier.
     *
     * @param doctypeNode - Document type node.
     */
    getDocumentTypeNodeSystemId(doctypeNode: T['documentType']): string;
    /**
     * Returns the first child of the given node.
     *
     * @param node - Node.
     */
    getFirstChild(node: T['parentNode']): T['childNode'] | null;
    /**
     * Returns the given element's namespace.
     *
     * @param element - Element.
     */
    getNamespaceURI(element: T['element']): NS;
    /**
     * Returns the given node's source code location information.
     *
     * @param node - Node.
     */
    getNodeSourceCodeLocation(node: T['node']): ElementLocation | undefined | null;
    /**
     * Returns the given node's parent.
     *
     * @param node - Node.
     */
    getParentNode(node: T['node']): T['parentNode'] | null;
    /**
     * Returns the given element's tag name.
     *
     * @param element - Element.
     */
    getTagName(element: T['element']): string;
    /**
     * Returns the given text node's content.
     *
     * @param textNode - Text node.
     */
    getTextNodeContent(textNode: T['textNode']): string;
    /**
     * Returns the `<template>` element content element.
     *
     * @param templateElement - `<template>` element.
     */
    getTemplateContent(templateElement: T['template']): T['documentFragment'];
    /**
     * Inserts a child node to the given parent node before the given reference node.
     *
     * @param parentNode - Parent node.
     * @param newNode -  Child node.
     * @param referenceNode -  Reference node.
     */
    insertBefore(parentNode: T['parentNode'], newNode: T['childNode'], referenceNode: T['childNode']): void;
    /**
     * Inserts text into a node. If the last child of the node is a text node, the provided text will be appended to the
     * text node content. Otherwise, inserts a new text node with the given text.
     *
     * @param parentNode - Node to insert text into.
     * @param text - Text to insert.
     */
    insertText(parentNode: T['parentNode'], text: string): void;
    /**
     * Inserts text into a sibling node that goes before the reference node. If this sibling node is the text node,
     * the provided text will be appended to the text node content. Otherwise, inserts a new sibling text node with
     * the given text before the reference node.
     *
     * @param parentNode - Node to insert text into.
     * @param text - Text to insert.
     * @param referenceNode - Node to insert text before.
     */
    insertTextBefore(parentNode: T['parentNode'], text: string, referenceNode: T['childNode']): void;
    /**
     * Determines if the given node is a comment node.
     *
     * @param node - Node.
     */
    isCommentNode(node: T['node']): node is T['commentNode'];
    /**
     * Determines if the given node is a document type node.
     *
     * @param node - Node.
     */
    isDocumentTypeNode(node: T['node']): node is T['documentType'];
    /**
     * Determines if the given node is an element.
     *
     * @param node - Node.
     */
    isElementNode(node: T['node']): node is T['element'];
    /**
     * Determines if the given node is a text node.
     *
     * @param node - Node.
     */
    isTextNode(node: T['node']): node is T['textNode'];
    /**
     * Sets the [document mode](https://dom.spec.whatwg.org/#concept-document-limited-quirks).
     *
     * @param document - Document node.
     * @param mode - Document mode.
     */
    setDocumentMode(document: T['document'], mode: DOCUMENT_MODE): void;
    /**
     * Sets the document type. If the `document` already contains a document type node, the `name`, `publicId` and `systemId`
     * properties of this node will be updated with the provided values. Otherwise, creates a new document type node
     * with the given properties and inserts it into the `document`.
     *
     * @param document - Document node.
     * @param name -  Document type name.
     * @param publicId - Document type public identifier.
     * @param systemId - Document type system identifier.
     */
    setDocumentType(document: T['document'], name: string, publicId: string, systemId: string): void;
    /**
     * Attaches source code location information to the node.
     *
     * @param node - Node.
     */
    setNodeSourceCodeLocation(node: T['node'], location: ElementLocation | null): void;
    /**
     * Updates the source code location information of the node.
     *
     * @param node - Node.
     */
    updateNodeSourceCodeLocation(node: T['node'], location: Partial<ElementLocation>): void;
    /**
     * Sets the `<template>` element content element.
     *
     * @param templateElement - `<template>` element.
     * @param contentElement -  Content element.
     */
    setTemplateContent(templateElement: T['template'], contentElement: T['documentFragment']): void;
    /**
     * Optional callback for elements being pushed to the stack of open elements.
     *
     * @param element The element being pushed to the stack of open elements.
     */
    onItemPush?: (item: T['element']) => void;
    /**
     * Optional callback for elements being popped from the stack of open elements.
     *
     * @param item The element being popped.
     */
    onItemPop?: (item: T['element'], newTop: T['parentNode']) => void;
}

declare interface TreeAdapterTypeMap<Node = unknown, ParentNode = unknown, ChildNode = unknown, Document = unknown, DocumentFragment = unknown, Element = unknown, CommentNode = unknown, TextNode = unknown, Template = unknown, DocumentType = unknown> {
    node: Node;
    parentNode: ParentNode;
    childNode: ChildNode;
    document: Document;
    documentFragment: DocumentFragment;
    element: Element;
    commentNode: CommentNode;
    textNode: TextNode;
    template: Template;
    documentType: DocumentType;
}

/** What is wrong with a site, where, and what to do about it. Backticks mark code. */
export declare interface Trouble extends Pick<Location_2, "file" | "line" | "sourceLine"> {
    /** In a few words. */
    cause: string;
    /** What shows it. */
    message: string;
    help?: string;
    /** The command to run, with the options that reach the same state. Null where none would help. */
    next: string | null;
}

/** What `extract` says of a URL that gave no page. */
export declare interface UnfetchedPage extends Omit<PageResult, "outcome"> {
    /** The category of the failure, as the monitor names it. */
    outcome: FailureCategory;
}

/** A stretch of time for which a record's published value says nothing of what the site showed. */
export declare interface UnknownPeriod {
    /** The last reading before it. */
    from: string;
    /** The next reading; null where there has been none. */
    to: string | null;
    /** How many runs failed to read the record; 0 where none ran. */
    runs: number;
    /** The causes, each once. */
    reasons: string[];
}

declare interface UnusedPage {
    page: string;
    reason: string;
    /** Where it could not be fetched. */
    category?: Visit["outcome"];
}

/**
 * The .unwrap() function, removes the parents of the set of matched elements
 * from the DOM, leaving the matched elements in their place.
 *
 * @category Manipulation
 * @example <caption>without selector</caption>
 *
 * ```js
 * const $ = cheerio.load(
 *   '<div id=test>\n  <div><p>Hello</p></div>\n  <div><p>World</p></div>\n</div>',
 * );
 * $('#test p').unwrap();
 *
 * //=> <div id=test>
 * //     <p>Hello</p>
 * //     <p>World</p>
 * //   </div>
 * ```
 *
 * @example <caption>with selector</caption>
 *
 * ```js
 * const $ = cheerio.load(
 *   '<div id=test>\n  <p>Hello</p>\n  <b><p>World</p></b>\n</div>',
 * );
 * $('#test p').unwrap('b');
 *
 * //=> <div id=test>
 * //     <p>Hello</p>
 * //     <p>World</p>
 * //   </div>
 * ```
 *
 * @param selector - A selector to check the parent element against. If an
 *   element's parent does not match the selector, the element won't be
 *   unwrapped.
 * @returns The instance itself, for chaining.
 * @see {@link https://api.jquery.com/unwrap/}
 */
declare function unwrap<T extends AnyNode>(this: Cheerio<T>, selector?: string): Cheerio<T>;

/**
 * Method for getting the value of input, select, and textarea. Note: Support
 * for `map`, and `function` has not been added yet.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('input[type="text"]').val();
 * //=> input_text
 * ```
 *
 * @returns The value.
 * @see {@link https://api.jquery.com/val/}
 */
declare function val<T extends AnyNode>(this: Cheerio<T>): string | undefined | string[];

/**
 * Method for setting the value of input, select, and textarea. Note: Support
 * for `map`, and `function` has not been added yet.
 *
 * @category Attributes
 * @example
 *
 * ```js
 * $('input[type="text"]').val('test').prop('outerHTML');
 * //=> <input type="text" value="test"/>
 * ```
 *
 * @param value - The new value.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/val/}
 */
declare function val<T extends AnyNode>(this: Cheerio<T>, value: string | string[]): Cheerio<T>;

declare interface Validation {
    /** The lowest value allowed. */
    min?: number;
    /** The highest value allowed. */
    max?: number;
    /**
     * The values allowed. Matched without regard to case, and stored as spelled here.
     * @minItems 1
     */
    enum?: LiteralValue[];
    /** A regular expression that the value must contain; anchor it with `^` and `$`. */
    pattern?: string;
    /**
     * Hold a value that moved by more than this share of the last published one, whatever explains the move. Without it, money is held only where a large move is unexplained.
     * @exclusiveMinimum 0
     */
    max_delta_vs_snapshot?: number;
}

/** What a server gave to tell whether a page has changed since. */
declare interface Validators {
    /** The URL that answered. */
    url: string;
    etag?: string;
    lastModified?: string;
}

/** A field's value in normal form. Money is a decimal string; null is "no evidence". */
export declare type Value = string | number | boolean | null;

declare interface Values {
    data: RecordData;
    provenance: Record<string, Provenance>;
}

/** `confirmed`: an independent source gives the same value. `disputed`: the page's own evidence speaks against it. */
export declare type Verified = "confirmed" | "unconfirmed" | "disputed";

export declare const version: string;

/** The result of fetching and reading one page. The checkpoint stores these, and a run is judged from them alone. */
declare interface Visit extends Target {
    outcome: "ok" | "empty" | PageFailureCategory;
    retries: number;
    /** The page that answered, after redirects. `hasMoved`: all of them were permanent. */
    page?: {
        url: string;
        fingerprint: string;
        hasMoved?: true;
    };
    /** Why the page failed, or why its `next` link was refused. */
    failure?: Failure;
    records: ExtractedRecord[];
    /** The pages that a listing or a sitemap links to. */
    follow?: string[];
    /** Those that an index names. */
    sitemaps?: string[];
    next?: string;
    /** A next page that the listing links to, and that the spec does not follow. */
    unfollowed?: string;
    rest?: MorePages;
    emptyListing?: EmptyListing;
    /** It was asked for as a listing's second page, and has the first page's products. */
    repeatsFirstPage?: true;
    /** It counts as `empty`, but no `page.empty` marker says so. A run that read nothing but such pages is blocked. */
    isBare?: true;
    setsCookies?: true;
    validators?: Validators;
    /** The shop answered 304: these records of this publication still hold. */
    unchanged?: {
        ids: string[];
        since: string;
    };
    /** When the run that read it began. */
    at?: string;
    /** An earlier run, which reached its deadline, has already published this page's records. */
    isPublished?: true;
}

/**
 * The .wrap() function can take any string or object that could be passed to
 * the $() factory function to specify a DOM structure. This structure may be
 * nested several levels deep, but should contain only one inmost element. A
 * copy of this structure will be wrapped around each of the elements in the set
 * of matched elements. This method returns the original set of elements for
 * chaining purposes.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * const redFruit = $('<div class="red-fruit"></div>');
 * $('.apple').wrap(redFruit);
 *
 * //=> <ul id="fruits">
 * //     <div class="red-fruit">
 * //      <li class="apple">Apple</li>
 * //     </div>
 * //     <li class="orange">Orange</li>
 * //     <li class="plum">Plum</li>
 * //   </ul>
 *
 * const healthy = $('<div class="healthy"></div>');
 * $('li').wrap(healthy);
 *
 * //=> <ul id="fruits">
 * //     <div class="healthy">
 * //       <li class="apple">Apple</li>
 * //     </div>
 * //     <div class="healthy">
 * //       <li class="orange">Orange</li>
 * //     </div>
 * //     <div class="healthy">
 * //        <li class="plum">Plum</li>
 * //     </div>
 * //   </ul>
 * ```
 *
 * @param wrapper - The DOM structure to wrap around each element in the
 *   selection.
 * @see {@link https://api.jquery.com/wrap/}
 */
declare const wrap: <T extends AnyNode>(this: Cheerio<T>, wrapper: AcceptedElems<AnyNode>) => Cheerio<T>;

/**
 * The .wrapAll() function can take any string or object that could be passed to
 * the $() function to specify a DOM structure. This structure may be nested
 * several levels deep, but should contain only one inmost element. The
 * structure will be wrapped around all of the elements in the set of matched
 * elements, as a single group.
 *
 * @category Manipulation
 * @example <caption>With markup passed to `wrapAll`</caption>
 *
 * ```js
 * const $ = cheerio.load(
 *   '<div class="container"><div class="inner">First</div><div class="inner">Second</div></div>',
 * );
 * $('.inner').wrapAll("<div class='new'></div>");
 *
 * //=> <div class="container">
 * //     <div class='new'>
 * //       <div class="inner">First</div>
 * //       <div class="inner">Second</div>
 * //     </div>
 * //   </div>
 * ```
 *
 * @example <caption>With an existing cheerio instance</caption>
 *
 * ```js
 * const $ = cheerio.load(
 *   '<span>Span 1</span><strong>Strong</strong><span>Span 2</span>',
 * );
 * const wrap = $('<div><p><em><b></b></em></p></div>');
 * $('span').wrapAll(wrap);
 *
 * //=> <div>
 * //     <p>
 * //       <em>
 * //         <b>
 * //           <span>Span 1</span>
 * //           <span>Span 2</span>
 * //         </b>
 * //       </em>
 * //     </p>
 * //   </div>
 * //   <strong>Strong</strong>
 * ```
 *
 * @param wrapper - The DOM structure to wrap around all matched elements in the
 *   selection.
 * @returns The instance itself.
 * @see {@link https://api.jquery.com/wrapAll/}
 */
declare function wrapAll<T extends AnyNode>(this: Cheerio<T>, wrapper: AcceptedElems<T>): Cheerio<T>;

/**
 * The .wrapInner() function can take any string or object that could be passed
 * to the $() factory function to specify a DOM structure. This structure may be
 * nested several levels deep, but should contain only one inmost element. The
 * structure will be wrapped around the content of each of the elements in the
 * set of matched elements.
 *
 * @category Manipulation
 * @example
 *
 * ```js
 * const redFruit = $('<div class="red-fruit"></div>');
 * $('.apple').wrapInner(redFruit);
 *
 * //=> <ul id="fruits">
 * //     <li class="apple">
 * //       <div class="red-fruit">Apple</div>
 * //     </li>
 * //     <li class="orange">Orange</li>
 * //     <li class="pear">Pear</li>
 * //   </ul>
 *
 * const healthy = $('<div class="healthy"></div>');
 * $('li').wrapInner(healthy);
 *
 * //=> <ul id="fruits">
 * //     <li class="apple">
 * //       <div class="healthy">Apple</div>
 * //     </li>
 * //     <li class="orange">
 * //       <div class="healthy">Orange</div>
 * //     </li>
 * //     <li class="pear">
 * //       <div class="healthy">Pear</div>
 * //     </li>
 * //   </ul>
 * ```
 *
 * @param wrapper - The DOM structure to wrap around the content of each element
 *   in the selection.
 * @returns The instance itself, for chaining.
 * @see {@link https://api.jquery.com/wrapInner/}
 */
declare const wrapInner: <T extends AnyNode>(this: Cheerio<T>, wrapper: AcceptedElems<AnyNode>) => Cheerio<T>;

declare type Writable<T> = {
    -readonly [P in keyof T]: T[P];
};

export declare const writeExport: typeof writeExport_2;

/** Streams an export site by site, and returns its number of rows. */
declare function writeExport_2(options: WriteExportOptions): Promise<number>;

export declare interface WriteExportOptions extends ExportOptions, ExportChangesOptions {
    /** `quarantine` is the last run's. Default: `changes` with `since`, else `records`. */
    what?: "records" | "changes" | "quarantine";
    /** Default: `jsonl`. */
    format?: "jsonl" | "json" | "csv";
    /** Only these, in this order, named as in the CSV. In JSON each row is then a flat object. */
    columns?: string[];
    /** Start a CSV with the mark by which Excel knows UTF-8. */
    bom?: boolean;
    /** Takes the text piece by piece. The next piece waits for a promise that it returns. */
    write(text: string): unknown;
}

/**
 * Render the document as XML.
 *
 * @category Static
 * @param dom - Element to render.
 * @returns THe rendered document.
 */
declare function xml(this: CheerioAPI, dom?: BasicAcceptedElems<AnyNode>): string;

export { }

declare type Buffer = Uint8Array;
