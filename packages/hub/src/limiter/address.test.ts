import { expect, test } from "vitest";
import { addressOf } from "./address.ts";

test.for([
  ["a forwarded address is ignored with no trusted proxy", "192.0.2.1", "198.51.100.7", 0, "192.0.2.1"],
  [
    "what the sender wrote before the proxy's entry is ignored",
    "192.0.2.1",
    "203.0.113.9, 198.51.100.7",
    1,
    "198.51.100.7",
  ],
  ["two proxies give the second entry from the end", "192.0.2.1", "x, 203.0.113.9, 198.51.100.7", 2, "203.0.113.9"],
  ["too few entries leave the peer", "192.0.2.1", "198.51.100.7", 2, "192.0.2.1"],
  ["an entry that is no address leaves the peer", "192.0.2.1", "unknown", 1, "192.0.2.1"],
  ["a port is dropped", "192.0.2.1", "198.51.100.7:4711", 1, "198.51.100.7"],
  ["an IPv6 address stands for its /64", "192.0.2.1", "[2001:db8:1:2:a:b:c:d]:443", 1, "2001:db8:1:2::"],
  ["IPv4 on an IPv6 socket is IPv4", "::ffff:192.0.2.1", undefined, 0, "192.0.2.1"],
])("%s", ([, peer, forwarded, proxies, address]) => {
  expect(addressOf(peer, forwarded, proxies)).toBe(address);
});
