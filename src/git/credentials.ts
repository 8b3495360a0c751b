/** A token for one GitHub server, used in place of whatever credentials the checkout has. */
export interface GitCredentials {
  serverUrl: string;
  token: string;
}

export type Setting = [key: string, value: string];

export function basicAuth(token: string): string {
  return Buffer.from(`x-access-token:${token}`).toString("base64");
}

export function tokenSettings(credentials: GitCredentials | undefined): Setting[] {
  if (!credentials) return [];
  const key = `http.${new URL(credentials.serverUrl).origin}/.extraheader`;
  // The empty value drops the header that actions/checkout may have stored: GitHub refuses two.
  return [
    [key, ""],
    [key, `Authorization: basic ${basicAuth(credentials.token)}`],
  ];
}

/** Settings as environment variables, which reach neither a command line nor the disk. They follow `first` others. */
export function configEnv(
  settings: Setting[],
  first = Number(process.env.GIT_CONFIG_COUNT ?? 0),
): Record<string, string> {
  return Object.fromEntries([
    ["GIT_CONFIG_COUNT", String(first + settings.length)],
    ...settings.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${first + index}`, key],
      [`GIT_CONFIG_VALUE_${first + index}`, value],
    ]),
  ]);
}
