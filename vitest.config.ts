import { availableParallelism } from "node:os";
import { posix } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const PROXY_VARIABLES = ["http", "https", "all", "no"].flatMap((kind) => [
  `${kind}_proxy`,
  `${kind.toUpperCase()}_PROXY`,
]);
const SLOWEST = /^test\/(accuracy|action-monitor|guides|package|special-shops|status-page)/;

/** A fresh clone has no timings to sort by. The short unit tests come last, and keep every core busy to the end. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const turn = ({ moduleId }: TestSpecification) => {
      const path = posix.relative(this.ctx.config.root, moduleId);
      return SLOWEST.test(path) ? 0 : path.startsWith("test/") ? 1 : 2;
    };
    return (await super.sort(files)).sort((a, b) => turn(a) - turn(b));
  }
}

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts", "test/**/*.test.ts"],
    // End-to-end tests start real processes, servers and browsers, often on two cores.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The machine's own proxy must not carry a test's requests.
    env: Object.fromEntries(PROXY_VARIABLES.map((name) => [name, ""])),
    globalSetup: "test/support/global-setup.ts",
    // Each worker loads src/ once, for all of its files. So a test must put back whatever it changes in the process.
    isolate: false,
    unstubEnvs: true,
    unstubGlobals: true,
    // One more than the cores, since a worker often waits for a timer or the disk.
    maxWorkers: availableParallelism() + 1,
    execArgv: ["--max-semi-space-size=64"],
    sequence: { sequencer: SlowestFirst },
  },
});
