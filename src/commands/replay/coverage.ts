import { quote, shellWord } from "../../model/text.ts";
import { childrenOf } from "../../repo/dependents.ts";
import type { Repository } from "../../repo/repository.ts";
import type { Finding } from "../../spec/finding.ts";

export function captureHelp(name: string): string {
  return `archive pages with ${quote(`sitespec capture ${shellWord(name)}`)}`;
}

/** A parent that watches no pages of its own is exercised through its children's fixtures. */
export function missingFixtures(repository: Repository, name: string): Finding[] {
  const { urls, urls_file } = repository.load(name).own?.source ?? {};
  if (!urls && !urls_file && childrenOf(repository, [name]).length > 0) return [];
  return [
    {
      code: "no-fixtures",
      message: `${quote(repository.fixtureFolder(name))} has no pages to replay`,
      help: captureHelp(name),
      at: ["version"],
    },
  ];
}
