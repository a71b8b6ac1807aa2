import { spawn, type ChildProcess } from "node:child_process";
import { messageOf } from "../errors";
import { childEnvironment } from "../processes/environment";
import { PROBE_TIMEOUT_MS } from "./state";

/** Where slirp4netns passes on the host's resolver. */
export const RESOLVER_SETTINGS = "nameserver 10.0.2.3\n";
export const NETWORK_REMEDY =
  'Install slirp4netns and util-linux ("apt install slirp4netns"), let them make user namespaces, and make sure that /dev/net/tun can be opened.';

export class NetworkError extends Error {}

/** Both helpers write to descriptor 3 when they are ready, and end when their input closes, as it does with Onus. */
function start(helpers: ChildProcess[], program: string, args: string[]): Promise<string> {
  const helper = spawn(program, args, {
    env: childEnvironment() as NodeJS.ProcessEnv,
    detached: true,
    stdio: ["pipe", "ignore", "pipe", "pipe"],
  });
  helpers.push(helper);
  let complaint = "";
  helper.stderr?.on("data", (bytes: Buffer) => (complaint = `${complaint}${bytes.toString()}`.slice(-500)));
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void => reject(new NetworkError(`${program}: ${cause}`));
    setTimeout(() => fail("did not get ready"), PROBE_TIMEOUT_MS).unref();
    helper.stdio[3]?.once("data", () => resolve(String(helper.pid)));
    helper.once("error", (error) => fail(messageOf(error)));
    helper.once("close", () => fail(complaint.trim().replaceAll("\n", "; ")));
  });
}

/**
 * Gives `work` the start of a command line that enters a network with a way out, but none to the host's loopback.
 * The sandbox is nested in the user namespace that owns this network, and so has no power over its routes.
 */
export async function withNetwork<T>(work: (enter: [string, ...string[]]) => Promise<T>): Promise<T> {
  const helpers: ChildProcess[] = [];
  try {
    const holder = await start(helpers, "unshare", [
      "--user",
      "--map-root-user",
      "--net",
      "sh",
      "-c",
      "echo >&3; read _",
    ]);
    const flags = ["--configure", "--mtu=65520", "--disable-host-loopback", "--ready-fd=3", "--exit-fd=0"];
    await start(helpers, "slirp4netns", [...flags, holder, "tap0"]);
    return await work(["nsenter", `--target=${holder}`, "--user", "--net", "--preserve-credentials"]);
  } finally {
    for (const helper of helpers) helper.kill("SIGKILL");
  }
}
