import { onTestFinished, vi } from "vitest";

/** Sets environment variables until the test ends. */
export function withEnv(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}
