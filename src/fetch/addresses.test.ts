import { expect, test } from "vitest";
import { checkAddresses, guardedLookup, literalAddress, reachOf, spellsOutLocal, withinReach } from "./addresses.ts";

// Nothing here opens a socket: addresses are only judged.
const REACHES = {
  public: "93.184.215.14 2606:2800:21f::1 ::ffff:93.184.215.14 64:ff9b::5db8:d70e",
  private: `127.0.0.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.0.1 100.64.0.1 198.18.0.1 240.0.0.1 :: ::1 fc00::1 fec0::1
    ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::7f00:1 64:ff9b:1::5db8:d70e 2002:c0a8:1::1`,
  forbidden: `169.254.1.1 fe80::1 fe80::1%eth0 ::ffff:169.254.1.1 ::ffff:0:a9fe:101 ::a9fe:101 64:ff9b::a9fe:101
    64:ff9b:1::a9fe:101 2002:a9fe:101::1 2001::5601:fefe 224.0.0.1 ff02::1 255.255.255.255 100.100.100.200 fd00:ec2::254`,
};

test.each(Object.entries(REACHES))("%s addresses", (reach, addresses) => {
  expect(addresses.split(/\s+/).filter((address) => reachOf(address) !== reach)).toEqual([]);
});

test("every spelling of an address in a URL is seen as that address", () => {
  const hosts = ["0x7f.1", "2130706433", "0177.0.0.1", "127.1."];
  expect(hosts.map((host) => literalAddress(new URL(`http://${host}/`)))).toEqual(Array(4).fill("127.0.0.1"));
  const local = ["localhost", "shop.localhost", "[::1]", "10.0.0.1"];
  const others = ["localhost.shop.example", "169.254.1.1", "shop.example"];
  expect([...local, ...others].filter((host) => spellsOutLocal(new URL(`http://${host}`)))).toEqual(local);
});

test.each([
  [["93.184.215.14"], false, undefined],
  [["93.184.215.14", "10.0.0.1"], false, "address_refused"],
  [["10.0.0.1"], true, undefined],
  [["10.0.0.1", "169.254.1.1"], true, "address_refused"],
])("a name that resolves to %j, private addresses allowed: %s", async (addresses, allowPrivate, category) => {
  const lookup = guardedLookup(async () => addresses, allowPrivate);
  const [error, found] = await new Promise((resolve) =>
    lookup("shop.example", { all: true }, (...all) => resolve(all)),
  );
  expect(error?.category).toBe(category);
  expect(found.map(({ address }) => address)).toEqual(category ? [] : addresses);
});

test("a link-local address is refused even where it is spelled out and private addresses are allowed", () => {
  expect(() => checkAddresses("169.254.1.1", ["169.254.1.1"], true)).toThrow("never fetched");
});

const [V4, V6] = ["93.184.215.14", "2606:2800:21f::1"];
const WITHOUT_IPV6 = ["127.0.0.1", "::1", "10.1.0.4", "fe80::1"];

test.each([
  ["without IPv6 tries IPv4 alone", WITHOUT_IPV6, [V6, V4], [V4]],
  ["without IPv6 still tries a host that has nothing else", WITHOUT_IPV6, [V6], [V6]],
  ["without IPv6 keeps local addresses, which the guard must see", WITHOUT_IPV6, [V4, "::1"], [V4, "::1"]],
  ["with IPv6 tries both", ["2a01:4f8::1"], [V6, V4], [V6, V4]],
  ["with IPv6 behind NAT tries both", ["fd12::2"], [V6, V4], [V6, V4]],
])("a machine %s", (_name, own, addresses, tried) => {
  expect(withinReach(addresses, own)).toEqual(tried);
});

test.each([true, false])("IPv4 is tried first, whatever the resolver's order (all: %s)", async (all) => {
  const lookup = guardedLookup(async () => [V6, V4], false);
  const found = await new Promise((resolve) => lookup("shop.example", { all }, (_error, answer) => resolve(answer)));
  expect(all ? found.map(({ address }) => address) : found).toEqual(all ? [V4, V6] : V4);
});
