import { readFile } from "node:fs/promises";
import { SocketAddress, type Socket } from "node:net";
import { endianness } from "node:os";
import { execa } from "execa";

const LSOF_TIMEOUT_MS = 10_000;
/** The kernel writes its table a page at a time, and can skip a row while other sockets come and go. */
const READS = 3;

export type Ends = Pick<Socket, "localAddress" | "localPort" | "remoteAddress" | "remotePort">;

/** One spelling for an end. An IPv6 socket can hold an IPv4 connection, under a mapped address. */
function endOf(address: string = "", port: number | string = ""): string {
  return `${address.replace(/^\[|\]$/g, "").replace(/^::(ffff:)?(?=\d+\.)/i, "")} ${port}`;
}

function isOtherEnd(ends: Ends, from: string, to: string): boolean {
  return from === endOf(ends.remoteAddress, ends.remotePort) && to === endOf(ends.localAddress, ends.localPort);
}

/** The table has an address as 32-bit words, in the machine's byte order. */
function endInTable(field: string): string {
  const [hex = "", port = ""] = field.split(":");
  const bytes = Buffer.from(hex, "hex");
  if (endianness() === "LE") bytes.swap32();
  if (bytes.length === 4) return endOf(bytes.join("."), parseInt(port, 16));
  const address = bytes.toString("hex").replace(/.{4}(?!$)/g, "$&:");
  return endOf(new SocketAddress({ address, family: "ipv6" }).address, parseInt(port, 16));
}

/** `table` is the text of /proc/net/tcp or /proc/net/tcp6. */
export function ownerInTable(table: string, ends: Ends): number | null {
  const port = `:${ends.remotePort?.toString(16).toUpperCase().padStart(4, "0")} `;
  for (const row of table.split("\n").filter((each) => each.includes(port))) {
    const [, from = "", to = "", , , , , uid, , inode] = row.trim().split(/\s+/);
    // A socket that has been closed has no inode, and shows uid 0 whoever had it.
    if (inode !== "0" && isOtherEnd(ends, endInTable(from), endInTable(to))) return Number(uid);
  }
  return null;
}

async function ownerByProc(ends: Ends): Promise<number | null> {
  for (let read = 0; read < READS; read++) {
    for (const file of ["/proc/net/tcp", "/proc/net/tcp6"]) {
      const owner = ownerInTable(await readFile(file, "latin1").catch(() => ""), ends);
      if (owner !== null) return owner;
    }
  }
  return null;
}

/** Unless it runs as root, lsof sees only its own user's processes, and so finds no owner for another's. */
export async function ownerByLsof(ends: Ends): Promise<number | null> {
  const result = await execa("lsof", ["-nPlw", `-iTCP:${ends.remotePort}`, "-Fun"], {
    env: { PATH: `/usr/sbin:/usr/bin:${process.env.PATH}` },
    extendEnv: false,
    timeout: LSOF_TIMEOUT_MS,
    reject: false,
  });
  let uid: number | null = null;
  for (const line of result.failed ? [] : result.stdout.split("\n")) {
    if (/^[pu]/.test(line)) uid = line.startsWith("u") ? Number(line.slice(1)) : null;
    const [, from, fromPort, to, toPort] = /^n(.+):(\d+)->(.+):(\d+)$/.exec(line) ?? [];
    if (from && isOtherEnd(ends, endOf(from, fromPort), endOf(to, toPort))) return uid;
  }
  return null;
}

/** The id of the user whose program holds the other end of a loopback connection. Null where the system does not say. */
export function ownerOfOtherEnd({ localAddress, localPort, remoteAddress, remotePort }: Ends): Promise<number | null> {
  const ends = { localAddress, localPort, remoteAddress, remotePort };
  return process.platform === "linux" ? ownerByProc(ends) : ownerByLsof(ends);
}
