import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts", "test/**/*.test.ts"],
    // End-to-end tests start real processes, servers and browsers, often on two cores.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    globalSetup: "test/support/global-setup.ts",
  },
});
