import { isUtf8 } from "node:buffer";
import { MIMEType } from "node:util";
import { decodeBuffer } from "encoding-sniffer";

/** Decodes as a browser does, except that an unlabelled page is UTF-8 where it can be: archives lose their headers. */
export function decodePage(bytes: Uint8Array, contentType?: string): string {
  return decodeBuffer(bytes as Buffer, {
    maxBytes: 65536,
    transportLayerEncodingLabel: charsetOf(contentType),
    defaultEncoding: isUtf8(bytes) ? "utf-8" : "windows-1252",
  });
}

function charsetOf(contentType: string | undefined): string | undefined {
  try {
    return contentType && (new MIMEType(contentType).params.get("charset") ?? undefined);
  } catch {
    return undefined; // Browsers ignore a malformed Content-Type too.
  }
}
