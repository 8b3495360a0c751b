import { spawn } from "node:child_process";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { basicAuth } from "../../src/git/credentials.ts";
import type { GitHubFake } from "./github-fake.ts";
import { CLEAN_ENV } from "./workspace.ts";

/** Serves a bare repository as the fake's private acme/specs, through git's own HTTP backend. Returns its address. */
export function serveGit(fake: GitHubFake, bareRepository: string) {
  fake.otherwise = async (request, response) => {
    const { pathname, search } = new URL(request.url, fake.url);
    const credentials = request.headersDistinct.authorization ?? [];
    if (credentials.length > 1) return response.writeHead(400).end("Duplicate header: Authorization");
    if (credentials[0] !== `basic ${basicAuth(fake.token)}`) return response.writeHead(401).end();
    if (request.url.includes("git-receive-pack") && fake.permissions.contents !== "write") {
      return response.writeHead(403, { "content-type": "text/plain" }).end("Write access to repository not granted.");
    }
    const backend = spawn("git", ["http-backend"], {
      env: {
        ...CLEAN_ENV,
        GIT_PROJECT_ROOT: dirname(bareRepository),
        GIT_HTTP_EXPORT_ALL: "1",
        GIT_PROTOCOL: String(request.headers["git-protocol"] ?? ""),
        PATH_INFO: pathname.replace(`/${fake.repository}`, bareRepository.slice(dirname(bareRepository).length)),
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers["content-type"],
        HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
        REMOTE_USER: fake.login,
      },
    });
    request.pipe(backend.stdin.on("error", () => {}));
    const reply = await buffer(backend.stdout);
    const headEnd = reply.indexOf("\r\n\r\n");
    const lines = reply.subarray(0, headEnd).toString().split("\r\n");
    const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")));
    response.writeHead(Number.parseInt(Status, 10), headers).end(reply.subarray(headEnd + 4));
  };
  return `${fake.url}/${fake.repository}`;
}
