import { decodeHTMLAttribute } from "entities/decode";

/** What one pass over a page's bytes finds. */
export interface Survey {
  /** The page, a character a byte, in pieces that end before a space. */
  chunks: { start: number; latin1: string }[];
  /** The offset of every `<`. */
  brackets: number[];
  /** Each ASCII character, in lower case, that a reference stands for, with the last place where one does. */
  references: Map<string, number>;
}

/** Small strings reuse the young heap. One string for a whole page costs more than searching it does. */
const CHUNK_BYTES = 32768;
const REFERENCE = /&#?\w+;?/y;

export function survey(bytes: Buffer): Survey {
  const chunks: Survey["chunks"] = [];
  const brackets: number[] = [];
  const references = new Map<string, number>();
  for (let start = 0; start < bytes.length; ) {
    // A space is part of no reference, so none is cut in two.
    const space = bytes.indexOf(0x20, start + CHUNK_BYTES);
    const chunk = bytes.toString("latin1", start, space === -1 ? undefined : space);
    chunks.push({ start, latin1: chunk });
    addBrackets(chunk, start, brackets);
    addReferences(chunk, start, references);
    start += chunk.length;
  }
  return { chunks, brackets, references: charactersOf(references) };
}

function addBrackets(chunk: string, start: number, brackets: number[]): void {
  for (let index = chunk.indexOf("<"); index !== -1; index = chunk.indexOf("<", index + 1))
    brackets.push(start + index);
}

function addReferences(chunk: string, start: number, references: Map<string, number>): void {
  for (let index = chunk.indexOf("&"); index !== -1; index = chunk.indexOf("&", index + 1)) {
    REFERENCE.lastIndex = index;
    if (REFERENCE.test(chunk)) references.set(chunk.slice(index, REFERENCE.lastIndex), start + index);
  }
}

function charactersOf(references: Map<string, number>): Map<string, number> {
  const characters = new Map<string, number>();
  for (const [reference, place] of references) {
    const decoded = decodeHTMLAttribute(reference);
    if (decoded === reference) continue;
    for (const character of decoded.toLowerCase().match(/[!-~]/g) ?? [])
      characters.set(character, Math.max(place, characters.get(character) ?? 0));
  }
  return characters;
}
