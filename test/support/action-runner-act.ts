// Runs `act` against a fake GitHub, and prints what happened as JSON. act opens a socket towards the internet whenever
// it starts, so this runs only under `unshare --net`. Arguments: the bare origin, then act's own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { GitHubFake } from "./github-fake.ts";
import { serveGit } from "./github-fake-git.ts";

if (Object.keys(networkInterfaces()).length > 0) throw new Error("start this in a new network namespace");
execFileSync("ip", ["link", "set", "lo", "up"]);

const [origin, ...args] = process.argv.slice(2);
const fake = await new GitHubFake().listen();
fake.addPull({ head: { sha: execFileSync("git", ["rev-parse", "HEAD"], { encoding: "utf8" }).trim() } });
execFileSync("git", ["remote", "set-url", "origin", serveGit(fake, origin)]);

const github = {
  API_URL: fake.apiUrl,
  SERVER_URL: fake.url,
  GRAPHQL_URL: `${fake.url}/api/graphql`,
  REPOSITORY: fake.repository,
};
const act = spawn(
  "act",
  [
    ...args,
    ...[
      "--platform",
      "ubuntu-latest=-self-hosted",
      "--defaultbranch",
      "main",
      "--secret",
      `GITHUB_TOKEN=${fake.token}`,
    ],
    ...["--no-cache-server", "--cache-server-addr", "127.0.0.1", "--artifact-server-addr", "127.0.0.1"],
    ...["--action-offline-mode", "--container-daemon-socket", "-"],
    ...Object.entries(github).flatMap(([name, value]) => ["--env", `GITHUB_${name}=${value}`]),
  ],
  { env: { PATH: process.env.PATH, HOME: mkdtempSync(join(tmpdir(), "home-")), ACT_DISABLE_VERSION_CHECK: "1" } },
);
const [stdout, stderr, [code]] = await Promise.all([text(act.stdout), text(act.stderr), once(act, "close")]);
fake.close();
console.log(JSON.stringify({ code, log: stdout + stderr, comments: fake.comments, issues: fake.issues }));
