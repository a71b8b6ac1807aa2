import { once } from "node:events";
import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { BIN } from "./cli";
import { lacks } from "./machine";
import { newFolder } from "./repository";

const PRIVATELY = ["--user", "--map-root-user", "--mount"];

export const lacksSmallDisk = () => lacks("unshare", ...PRIVATELY, "mount", "-t", "tmpfs", "none", "/tmp");

/** A file system of a few megabytes, which only the commands of `onus` see at `path`. It ends with the test. */
export async function smallDisk(megabytes: number) {
  const path = newFolder();
  const script = `mount -t tmpfs -o size=${megabytes}m none "$0" && echo mounted && read _`;
  const holder = execa("unshare", [...PRIVATELY, "sh", "-c", script, path], { reject: false });
  onTestFinished(() => void holder.stdin.end());
  await Promise.race([once(holder.stdout, "data"), holder.then(({ stderr }) => Promise.reject(new Error(stderr)))]);
  const enter = [`--target=${holder.pid}`, "--user", "--mount", "--preserve-credentials"];
  /** The same folder, as this process reaches it. */
  const outside = `/proc/${holder.pid}/root${path}`;
  const empty = () => rmSync(join(outside, "filler"), { force: true });
  return {
    path,
    outside,
    empty,
    fill(kilobytesLeft = 0) {
      empty();
      const { bavail, bsize } = statfsSync(outside);
      writeFileSync(join(outside, "filler"), Buffer.alloc(bavail * bsize - kilobytesLeft * 1024));
    },
    onus: (args: string[], env: Record<string, string> = {}) =>
      execa("nsenter", [...enter, process.execPath, BIN, ...args], { reject: false, env }),
  };
}
