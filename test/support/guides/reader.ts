// Follows a guide as its reader would, and compares what the commands print with what the guide shows.
//
//   ```console             `$ command` lines, each followed by what it prints
//   ```sh                  commands that must succeed; their output is not shown
//   <!-- write: FILE -->   the next block is saved as FILE; `append` adds it, and `patch` applies its - and + lines
//   <!-- skip -->          the next block is not run
//   <!-- scene: NAME -->   something happens that is not the reader's doing, such as a sale
//   <!-- day: DATE -->     the clock moves on to that day
//
// `UPDATE_GUIDES=1 npx vitest run test/guides.test.ts test/running.test.ts` rewrites the output in the guides.
import { execFile } from "node:child_process";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { type Answer, startShop } from "../shop-server.ts";
import { CLEAN_ENV, CLI, PROJECT, SHORT_LIVED, workspace } from "../workspace.ts";

const SANDBOX = fileURLToPath(new URL("sandbox.cjs", import.meta.url));
const STEP = /^<!-- (scene|day): (.+) -->$|^(?:<!-- (\w+)(?:: (.+))? -->\n)?(`{3,})(\w+)\n((?:.*\n)*?)\5$/gm;
/** Shops are read side by side, so these lines come in any order. The guides leave them out. */
const PROGRESS = /^(\[\d+\/\d+\] |fetching ).*\n/gm;

export type Site = (url: URL, request) => Answer | undefined;
export type Desk = Awaited<ReturnType<typeof openDesk>>;

/** The reader's folder and shell, with these sites as the whole web. */
export async function openDesk(sites: Record<string, Site> = {}, folder = workspace()) {
  const answer = (request) =>
    sites[request.headers.host]?.(new URL(`https://${request.headers.host}${request.url}`), request) ?? { status: 404 };
  const web = await startShop({ "*": answer, "/robots.txt": answer });
  const node = `"${process.execPath}" ${SHORT_LIVED.join(" ")}`;
  const bin = workspace({ sitespec: `#!/bin/sh\nexec ${node} --require "${SANDBOX}" "${CLI}" "$@"\n` });
  chmodSync(join(bin.root, "sitespec"), 0o755);
  const desk = {
    ...folder,
    day: "2026-11-02",
    env: {},
    /** Text that differs from run to run, such as a server's address, and what the guide shows for it. */
    aliases: {} as Record<string, string>,
    shell(script: string, { cwd = folder.root, env: more = {} } = {}) {
      const env = {
        ...CLEAN_ENV,
        PATH: bin.root + delimiter + CLEAN_ENV.PATH,
        GUIDE_PORT: String(web.port),
        GUIDE_NOW: `${desk.day}T04:23:00Z`,
        ...desk.env,
        ...more,
      };
      return new Promise<{ code: number; output: string }>((resolve) =>
        execFile("sh", ["-c", `exec 2>&1\n${script}`], { cwd, env }, (error, output) =>
          resolve({ code: Number(error?.code ?? 0), output }),
        ),
      );
    },
  };
  return desk;
}

/** A run's id ends in a random part, and a commit's hash depends on the time. */
const withoutHashes = (text: string) => text.replace(/(?<=\dZ-|against )[0-9a-f]{6,}\b/g, "<hash>");

async function transcript(shown: string, desk: Desk) {
  let printed = "";
  for (const [line, command] of shown.matchAll(/^\$ (.+)\n/gm)) {
    const { code, output } = await desk.shell(command);
    printed += line + output.replace(PROGRESS, "").replace(/[ \r]+$/gm, "") + (code ? `[exit ${code}]\n` : "");
  }
  for (const [real, alias] of Object.entries(desk.aliases)) printed = printed.replaceAll(real, alias);
  return withoutHashes(printed) === withoutHashes(shown) ? shown : printed;
}

function patch(desk: Desk, path: string, diff: string) {
  const side = (other: string) => diff.replace(new RegExp(`^[${other}].*\n`, "gm"), "").replace(/^./gm, "");
  desk.edit(path, side("+"), side("-").replaceAll("$", "$$$$"));
}

/** Does all that the text says, and returns it with the output that the commands really gave. */
export async function follow(text: string, desk: Desk, scenes: Record<string, () => unknown> = {}) {
  let real = "";
  let end = 0;
  for (const match of text.matchAll(STEP)) {
    const [step, event, name, action, path, fence, language, body] = match;
    let result = step;
    if (event === "day") desk.day = name;
    else if (event === "scene") await scenes[name]();
    else if (action === "write") desk.write({ [path]: body });
    else if (action === "append") desk.write({ [path]: desk.read(path) + body });
    else if (action === "patch") patch(desk, path, body);
    else if (action) expect(action).toBe("skip");
    else if (language === "console") result = `${fence}console\n${await transcript(body, desk)}${fence}`;
    else if (language === "sh") {
      const { code, output } = await desk.shell(`set -e\n${body}`);
      expect(code, body + output).toBe(0);
    }
    real += text.slice(end, match.index) + result;
    end = match.index + step.length;
  }
  return real + text.slice(end);
}

export const guideText = (name: string) => readFileSync(join(PROJECT, `docs/guides/${name}.md`), "utf8");

export async function expectTrue(name: string, desk: Desk, scenes = {}) {
  const text = guideText(name);
  expect(text).toContain("```console\n$ ");
  const real = await follow(text, desk, scenes);
  if (process.env.UPDATE_GUIDES) writeFileSync(join(PROJECT, `docs/guides/${name}.md`), real);
  else expect(real).toBe(text);
}
