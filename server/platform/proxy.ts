import { BlockList, isIP } from "node:net";
import { InputError, orElse } from "./errors";
import { isLoopback } from "./hosts";

/** Of two spellings the lower case wins, as it does for curl. */
function variableSet(name: string): string | undefined {
  return [name, name.toUpperCase()].find((each) => process.env[each]?.trim());
}

const valueOf = (variable: string | undefined): string => (variable && process.env[variable]?.trim()) ?? "";
const withoutBrackets = (host: string): string => host.replace(/^\[(.*)\]$/, "$1");
const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");

/** `range` is one address, or a block such as 10.0.0.0/8. */
function isInRange(address: string, range: string): boolean {
  const [first = "", bits] = range.split("/");
  const list = new BlockList();
  if (bits) list.addSubnet(first, Number(bits), familyOf(first));
  else list.addAddress(first, familyOf(first));
  return list.check(address, familyOf(address));
}

/** Whether an entry of NO_PROXY covers an address. A name covers those below it too. */
function exempts(entry: string, url: URL): boolean {
  if (entry === "*") return true;
  const [, name = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  const host = withoutBrackets(url.hostname);
  if (isIP(host)) return orElse(() => isInRange(host, withoutBrackets(name)), false);
  return `.${host}`.endsWith(`.${name.replace(/^\*?\./, "")}`);
}

/** The variable that names the proxy for an address. Loopback has none: what is sent there must stay on this machine. */
export function proxyVariableFor(url: URL): string | undefined {
  const exemptions =
    valueOf(variableSet("no_proxy"))
      .toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  if (isLoopback(url.hostname) || exemptions.some((entry) => exempts(entry, url))) return undefined;
  return variableSet(url.protocol === "https:" ? "https_proxy" : "http_proxy");
}

/** No message repeats the value, since it can hold a password. */
export function proxyFor(url: URL): URL | null {
  const variable = proxyVariableFor(url);
  if (!variable) return null;
  const value = valueOf(variable);
  const proxy = URL.parse(value.includes("://") ? value : `http://${value}`);
  if (proxy && /^https?:$/.test(proxy.protocol)) return proxy;
  throw new InputError(`${variable} must be an address such as http://proxy.example:3128`);
}
