// Every state file is JSON Lines: a header that names the format, the entries, and a seal with their checksum.
import { createHash } from "node:crypto";
import { closeSync, fstatSync, fsyncSync, openSync, readSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { isObject } from "../model/canonical.ts";
import { SitespecError } from "../model/diagnostic.ts";
import { TOOL_VERSION } from "../model/version.ts";

const STATE_FORMAT = 2;
/** Of a checksum, as another file cites it. */
const DIGEST_LENGTH = 16;
const CHUNK_BYTES = 256 * 1024;
/** Most files are small, and of many only the header is wanted. */
const FIRST_CHUNK_BYTES = 4096;
const SEAL_BYTES = `${seal("0".repeat(64))}\n`.length;
const BACKUP = "get it back from git or a backup";
/** By the start of a file's name. */
const REMEDIES: [RegExp, string][] = [
  [/^site\./, `${BACKUP}; deleting the site's folder starts it afresh, without its history`],
  [/^(records|base)\./, `${BACKUP}, or rebuild it from the history with \`sitespec restore <spec> --mend\``],
  [/^(changes|history)[.-]/, `${BACKUP}, or run \`sitespec restore <spec> --mend\`, which carries on without it`],
];

/** Shared by all reads, none of which keeps bytes in it across a `yield`. */
const chunkBuffer = Buffer.allocUnsafe(CHUNK_BYTES);

export interface OpenFile {
  descriptor: number;
  path: string;
}

/** `lines` are JSON texts. The file is on disk, not just in the cache, when this returns its digest. */
export function writeSealed(path: string, header: object, lines: Iterable<string> = []): string {
  const descriptor = openSync(path, "w");
  try {
    const hash = createHash("sha256");
    let chunk = `${JSON.stringify({ format: STATE_FORMAT, ...header })}\n`;
    for (const line of lines) {
      chunk += `${line}\n`;
      if (chunk.length < CHUNK_BYTES) continue;
      hash.update(chunk);
      writeFileSync(descriptor, chunk);
      chunk = "";
    }
    const checksum = hash.update(chunk).digest("hex");
    writeFileSync(descriptor, `${chunk}${seal(checksum)}\n`);
    fsyncSync(descriptor);
    return checksum.slice(0, DIGEST_LENGTH);
  } finally {
    closeSync(descriptor);
  }
}

export function* jsonLines(entries: Iterable<unknown>): Generator<string> {
  for (const entry of entries) yield JSON.stringify(entry);
}

/** Checks the whole file, so that nothing of a damaged one is ever handed on. `wanted` is the digest that it must have. */
export function verify<Header>(file: OpenFile, wanted?: string): { header: Header; digest: string } {
  const [first] = readLines(file.descriptor);
  if (first === undefined) throw corrupt(file.path, "is empty");
  const header = parseHeader<Header>(first, file.path);
  const checksum = checksumOfBytes(file.descriptor) ?? checksumOfLines(file.descriptor);
  if (checksum === undefined) throw corrupt(file.path, "was cut short or altered: its checksum differs");
  const digest = checksum.slice(0, DIGEST_LENGTH);
  if (wanted !== undefined && digest !== wanted)
    throw corrupt(file.path, "is from another time than the site's other files");
  return { header, digest };
}

/** Undefined unless the seal has it. This is the quick way, for a file that is byte for byte as it was written. */
function checksumOfBytes(descriptor: number): string | undefined {
  const end = fstatSync(descriptor).size - SEAL_BYTES;
  if (end < 0) return undefined;
  const hash = createHash("sha256");
  for (let position = 0, size = 1; position < end && size > 0; position += size) {
    size = readSync(descriptor, chunkBuffer, 0, Math.min(CHUNK_BYTES, end - position), position);
    hash.update(chunkBuffer.subarray(0, size));
  }
  const checksum = hash.digest("hex");
  const last = chunkBuffer.toString("latin1", 0, readSync(descriptor, chunkBuffer, 0, SEAL_BYTES, end));
  return last === `${seal(checksum)}\n` ? checksum : undefined;
}

/** The same for a file whose line ends a checkout or an editor has changed. */
function checksumOfLines(descriptor: number): string | undefined {
  const hash = createHash("sha256");
  let last: string | undefined;
  for (const line of readLines(descriptor)) {
    if (last !== undefined) hash.update(`${last}\n`);
    last = line;
  }
  const checksum = hash.digest("hex");
  return last === seal(checksum) ? checksum : undefined;
}

/** The lines between header and seal. */
export function* entryLines({ descriptor }: OpenFile): Generator<string> {
  const lines = readLines(descriptor);
  lines.next();
  let last: string | undefined;
  for (const line of lines) {
    if (last !== undefined) yield last;
    last = line;
  }
}

/** The lines that are not blank, from the file's start, in constant memory. A checkout may have changed their ends. */
export function* readLines(descriptor: number): Generator<string> {
  const decoder = new StringDecoder();
  let rest = "";
  for (let position = 0, size = 1; size > 0; position += size) {
    size = readSync(descriptor, chunkBuffer, 0, position === 0 ? FIRST_CHUNK_BYTES : CHUNK_BYTES, position);
    const lines = (size > 0 ? decoder.write(chunkBuffer.subarray(0, size)) : "\n").split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    for (const line of lines) {
      const text = line.trim();
      if (text) yield text;
    }
  }
}

export function corrupt(file: string, problem: string): SitespecError {
  return new SitespecError({
    code: "state-corrupt",
    message: `the state file ${problem}`,
    help:
      REMEDIES.find(([start]) => start.test(basename(file)))?.[1] ??
      "delete it: it holds no published data or history, and later runs make a new one",
    file,
  });
}

export function isCorrupt(error: unknown): error is SitespecError {
  return error instanceof SitespecError && error.diagnostics[0]?.code === "state-corrupt";
}

/** Undefined where a file that `read` needs is damaged. */
export function unlessCorrupt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (isCorrupt(error)) return undefined;
    throw error;
  }
}

function seal(checksum: string): string {
  return `{"sha256":"${checksum}"}`;
}

function parseHeader<Header>(line: string, file: string): Header {
  let parsed: unknown;
  try {
    parsed = JSON.parse(line);
  } catch {
    throw corrupt(file, "does not begin with a line of JSON");
  }
  if (!isObject(parsed) || !Number.isInteger(parsed.format)) throw corrupt(file, "does not name its format");
  const { format, ...header } = parsed;
  if (Number(format) <= STATE_FORMAT) return header as Header;
  throw new SitespecError({
    code: "state-too-new",
    message: `the state has format ${format}, and sitespec ${TOOL_VERSION} reads formats up to ${STATE_FORMAT}`,
    help: "upgrade sitespec",
    file,
    line: 1,
  });
}
