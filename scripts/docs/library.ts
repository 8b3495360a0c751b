import { join } from "node:path";
// The compiler that the schemas are made with. The project's own has no JavaScript API.
import { ts } from "ts-json-schema-generator";
import { code, sentence, table } from "./markdown.ts";

const FORMAT = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
/** An option that this many jobs have with one meaning is explained once. */
const SHARED_BY = 4;

/** Each function that the library exports with an object of options: what it gives, and the options' doc comments. */
export function libraryJobs(root: string): string {
  const entry = join(root, "src/index.ts");
  const program = ts.createProgram([entry], {
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2023,
    allowImportingTsExtensions: true,
    strict: true,
  });
  const checker = program.getTypeChecker();
  const typeText = (type) => checker.typeToString(type, undefined, FORMAT);
  const optionsOf = ({ parameters: [options] }) =>
    checker.getPropertiesOfType(checker.getNonNullableType(checker.getTypeOfSymbol(options))).map((option) => ({
      name: option.name,
      isRequired: !(option.flags & ts.SymbolFlags.Optional),
      type: typeText(checker.getNonNullableType(checker.getTypeOfSymbol(option))),
      meaning: sentence(ts.displayPartsToString(option.getDocumentationComment(checker))),
    }));

  const jobs = checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .filter(({ flags }) => flags & ts.SymbolFlags.Variable)
    .map((symbol) => ({ name: symbol.name, signatures: checker.getTypeOfSymbol(symbol).getCallSignatures() }))
    .filter(({ signatures }) => signatures.length > 0)
    .map(({ name, signatures }) => {
      // The last overload is the usual form.
      const usualFirst = signatures.toReversed();
      const forms = usualFirst.map(optionsOf);
      const inEveryForm = (wanted) => forms.every((form) => form.some((one) => one.name === wanted && one.isRequired));
      const options = forms.flat().filter((one, index, all) => all.findIndex((it) => it.name === one.name) === index);
      return {
        name,
        results: [...new Set(usualFirst.map((signature) => typeText(signature.getReturnType())))],
        rows: options.map(({ name, type, meaning }) => [
          code(name) + (inEveryForm(name) ? " (required)" : ""),
          code(type),
          meaning,
        ]),
      };
    })
    .sort((a, b) => a.name.localeCompare(b.name, "en"));

  const allRows = jobs.flatMap(({ rows }) => rows);
  const isShared = (row) =>
    allRows.filter((other) => other.join() === row.join()).length >= SHARED_BY && !row[0].includes("required");
  const shared = [...new Map(allRows.filter(isShared).map((row) => [row.join(), row])).values()];
  const header = ["Option", "Type", "Meaning"];
  const sections = jobs.map(({ name, results, rows }) => {
    const [common, own] = [rows.filter(isShared).map(([option]) => option), rows.filter((row) => !isShared(row))];
    const summary = `Gives ${results.map(code).join(" or ")}.${common.length > 0 ? ` Takes ${common.join(", ")}${own.length > 0 ? ", and:" : "."}` : ""}`;
    return [`### ${name}`, summary, own.length > 0 && table(header, own)].filter(Boolean).join("\n\n");
  });
  return [table(header, shared), ...sections].join("\n\n");
}
