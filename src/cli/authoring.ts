import { type Command, Option } from "commander";
import type { NewOptions } from "../commands/new.ts";
import type { NewFromOptions } from "../commands/new-from.ts";
import type { RepairOptions } from "../commands/repair.ts";
import { SitespecError } from "../model/diagnostic.ts";
import type { Paint } from "../report/terminal.ts";
import { safe } from "../report/terminal.ts";
import { addCommand, formatOption, type OutputFormat, remark, remarkFetch, report } from "./output.ts";
import { addStateOptions } from "./state-options.ts";

export function addAuthoringCommands(program: Command): void {
  addCommand(
    program,
    "new [name] [url...]",
    "draft a spec from a home page, URLs or fixtures, or all that a sheet needs",
    [
      "new --from watchlist.csv",
      "new shop https://shop.example/",
      "new shop https://shop.example/p/drill https://shop.example/p/saw",
      'new shop --example price=49,99 --example "colour=Forest green"',
    ],
  )
    .addOption(
      new Option("--from [sheet]", "draft a spec for each host of the watch list that has none").conflicts([
        "example",
        "site",
        "listing",
        "source",
        "render",
      ]),
    )
    .option("--example <field=value>", "a value that one of the pages shows; repeat for more", collect)
    .option("--site <host>", "the shop's host name (default: the first page's)")
    .option("--locale <tag>", "how the site writes numbers and dates (default: what the pages show)")
    .option("--listing", "each page holds many records (default: told from the pages)")
    .option("--no-listing", "each page holds one record")
    .option("--variants", "one record a variant (default: for a whole catalogue, and a sheet that names some)")
    .option("--no-variants", "one record a product")
    .addOption(
      new Option(
        "--source <kind>",
        "how to find the products from a home page (default: the first that works)",
      ).choices(["feed", "sitemap", "listings"]),
    )
    .option("--render <selector>", "load the pages in a browser, and wait for this element, such as the price's")
    .option("--header <name: value>", "a request header, or `name: { env: SITESPEC_NAME }`; repeat for more", collect)
    .option("--extends <spec>", "inherit from this spec, and state only what differs")
    .addOption(formatOption())
    .action(runNew);

  const repair = addCommand(program, "repair <spec>", "propose strategies for fields that fixtures show to be broken", [
    "repair shop",
    "repair shop --from-drift --state-branch --write",
  ])
    .option("--write", "change the spec, instead of printing a patch")
    .option("--from-drift", "also read the failing pages that the monitor kept");
  addStateOptions(repair).addOption(formatOption()).action(runRepair);
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

type NewFlags = Omit<NewOptions, "name"> & {
  format: OutputFormat;
  example?: string[];
  header?: string[];
  from?: string | true;
};

async function runNew(name: string | undefined, urls: string[], flags: NewFlags): Promise<void> {
  const { format, example, header, from, ...options } = flags;
  if ((name === undefined) === (from === undefined))
    throw new SitespecError({
      code: "usage",
      message: from ? "`--from` names its specs after their hosts, and takes no name or URL" : "the spec needs a name",
      help: "run `sitespec new <name> <URL…>`, or `sitespec new --from <sheet>`",
    });
  if (name === undefined)
    return runNewFrom({ ...options, headers: header, from: from === true ? undefined : from }, format);
  const [{ newSpec }, { renderDraft }] = await Promise.all([
    import("../commands/new.ts"),
    import("../report/authoring-terminal.ts"),
  ]);
  const result = await newSpec({ ...options, name, urls, examples: example, headers: header, onFetch: remarkFetch });
  const hasErrors = result.diagnostics.some(
    ({ severity, code }) => severity === "error" || code === "example-disputed",
  );
  report(format, result, renderDraft, hasErrors || result.missing.length + result.failing.length > 0);
}

async function runNewFrom(options: NewFromOptions, format: OutputFormat): Promise<void> {
  const [{ newSpecs }, { renderFleetDraft, resultOf }] = await Promise.all([
    import("../commands/new-from.ts"),
    import("../report/fleet-draft-terminal.ts"),
  ]);
  let done = 0;
  const result = await newSpecs({
    ...options,
    onSite: (one, total) => remark(`[${++done}/${total}] ${safe(one.site)}: ${resultOf(one)}`),
  });
  report(
    format,
    result,
    renderFleetDraft,
    result.sites.some((one) => resultOf(one) !== "drafted"),
  );
}

async function runRepair(
  spec: string,
  { format, ...options }: RepairOptions & { format: OutputFormat },
): Promise<void> {
  const [{ repair }, { renderRepair }] = await Promise.all([
    import("../commands/repair.ts"),
    import("../report/authoring-terminal.ts"),
  ]);
  const result = await repair({ ...options, spec });
  const render = (one: typeof result, paint: Paint): string => renderRepair(one, paint, options.fromDrift);
  report(format, result, render, result.abstentions.length + result.unmended.length > 0);
}
