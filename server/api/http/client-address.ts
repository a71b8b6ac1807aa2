import { BlockList, isIP } from "node:net";
import { InputError } from "@/server/platform/errors";

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}

/** The addresses and ranges in ONUS_TRUSTED_PROXIES. */
export function trustedProxies(): BlockList {
  const proxies = new BlockList();
  for (const entry of (process.env.ONUS_TRUSTED_PROXIES ?? "").split(/[\s,]+/).filter(Boolean)) {
    const [, address = "", bits] = /^([^/]+)(?:\/(\d+))?$/.exec(entry) ?? [];
    try {
      if (bits === undefined) proxies.addAddress(address, familyOf(address));
      else proxies.addSubnet(address, Number(bits), familyOf(address));
    } catch {
      throw new InputError(`ONUS_TRUSTED_PROXIES takes addresses and ranges, such as 10.0.0.0/8, and not "${entry}".`);
    }
  }
  return proxies;
}

/** Each proxy appends the address that it saw. Whatever stands before a trusted one's entry, the client wrote. */
export function clientAddress(peer: string, forwardedFor: string, proxies: BlockList): string {
  let client = peer;
  for (const entry of forwardedFor.split(",").reverse()) {
    if (!proxies.check(client, familyOf(client)) || !isIP(entry.trim())) break;
    client = entry.trim();
  }
  return client;
}
