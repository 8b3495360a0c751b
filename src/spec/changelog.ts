/** The version that an entry is for; undefined unless it has the form "<version>: <what changed>". */
export function changelogVersion(entry: string): string | undefined {
  return /^v?((?:(?:0|[1-9]\d{0,8})\.){2}(?:0|[1-9]\d{0,8}))\s*:\s*\S/.exec(entry.trim())?.[1];
}
