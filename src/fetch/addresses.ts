import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import { networkInterfaces } from "node:os";
import ipaddr from "ipaddr.js";
import { quote } from "../model/text.ts";
import { FetchError } from "./failure.ts";

/** A host name's IP addresses. */
export type Resolver = (hostname: string) => Promise<string[]>;

export type Reach = "public" | "private" | "forbidden";

/** Cloud metadata services that are not link-local: Alibaba's, Azure's, and AWS's and Google's over IPv6. */
const METADATA_SERVICES = ["100.100.100.200", "168.63.129.16", "fd00:ec2::254", "fd20:ce::254"];
const FORBIDDEN_RANGES = ["linkLocal", "multicast", "broadcast"];

export const systemResolver: Resolver = async (hostname) => {
  const addresses = (await lookup(hostname, { all: true })).map(({ address }) => address);
  return withinReach(addresses, ownAddresses());
};

/**
 * Only a host's last address gets the whole time limit to connect. On a machine without IPv6, such as a hosted runner,
 * that must not be a public IPv6 address, which fails at once. `own` are the machine's addresses.
 */
export function withinReach(addresses: string[], own: string[]): string[] {
  const hasIPv6 = own.some((address) => isIP(address) === 6 && address !== "::1" && reachOf(address) !== "forbidden");
  const usable = addresses.filter((address) => isIP(address) === 4 || reachOf(address) !== "public");
  return hasIPv6 || usable.length === 0 ? addresses : usable;
}

function ownAddresses(): string[] {
  try {
    return Object.values(networkInterfaces()).flatMap((all = []) => all.map(({ address }) => address));
  } catch {
    // Some sandboxes do not tell.
    return [];
  }
}

export function reachOf(text: string): Reach {
  const address = ipaddr.parse(text);
  const embedded = address instanceof ipaddr.IPv6 ? embeddedIPv4(address) : undefined;
  const range = (embedded ?? address).range();
  if (FORBIDDEN_RANGES.includes(range) || METADATA_SERVICES.includes(String(embedded ?? address))) return "forbidden";
  const isLocalTranslator = address.toString().startsWith("64:ff9b:1:");
  return range === "unicast" && !isLocalTranslator ? "public" : "private";
}

/** The IPv4 address that a packet for this IPv6 address would be delivered to. */
function embeddedIPv4(address: ipaddr.IPv6): ipaddr.IPv4 | undefined {
  const bytes = address.toByteArray();
  const range = address.range();
  if (range === "6to4") return new ipaddr.IPv4(bytes.slice(2, 6));
  if (range === "teredo") return new ipaddr.IPv4(bytes.slice(12).map((byte) => byte ^ 0xff));
  const isCompatible = bytes.slice(0, 12).every((byte) => byte === 0);
  return isCompatible || ["ipv4Mapped", "rfc6145", "rfc6052"].includes(range)
    ? new ipaddr.IPv4(bytes.slice(12))
    : undefined;
}

export function literalAddress({ hostname }: URL): string | undefined {
  const bare = hostname.replace(/^\[|\]$/g, "");
  return isIP(bare) ? bare : undefined;
}

/** The URL shows by itself that it is local, so no DNS answer can be what makes it so. */
export function spellsOutLocal(url: URL): boolean {
  const address = literalAddress(url);
  return address ? reachOf(address) === "private" : /(^|\.)localhost\.?$/.test(url.hostname);
}

export function checkAddresses(hostname: string, addresses: string[], allowPrivate: boolean): void {
  for (const address of addresses) {
    const reach = reachOf(address);
    if (reach === "public" || (reach === "private" && allowPrivate)) continue;
    const subject = hostname === address ? `${quote(address)} is` : `${quote(hostname)} resolves to ${quote(address)},`;
    throw new FetchError(
      "address_refused",
      reach === "forbidden"
        ? `${subject} a link-local, multicast or metadata address, which is never fetched`
        : `${subject} a private address; to fetch it, set \`fetch.allow_private_addresses\` in sitespec.yml`,
    );
  }
}

/** Sockets connect to the very addresses that were checked, so a second DNS answer cannot redirect them. */
export function guardedLookup(resolve: Resolver, allowPrivate: boolean): LookupFunction {
  const checked = async (hostname: string): Promise<{ address: string; family: number }[]> => {
    const addresses = await resolve(hostname);
    checkAddresses(hostname, addresses, allowPrivate);
    // IPv4 first: where it is missing it fails at once, while a broken IPv6 route often just stays silent.
    return addresses.map((address) => ({ address, family: isIP(address) })).sort((a, b) => a.family - b.family);
  };
  return (hostname, { all }, callback) => {
    checked(hostname).then(
      ([first, ...rest]) => {
        if (!first) callback(Object.assign(new Error("no address"), { code: "ENOTFOUND" }), []);
        else if (all) callback(null, [first, ...rest]);
        else callback(null, first.address, first.family);
      },
      (error) => callback(error, []),
    );
  };
}
