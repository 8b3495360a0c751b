/** The version that an entry is for; undefined unless it has the form "<version>: <what changed>". */
export function changelogVersion(entry: string): string | undefined {
  return /^v?(\d+\.\d+\.\d+)\s*:\s*\S/.exec(entry.trim())?.[1];
}
