import { spawnSync } from "node:child_process";
import { join } from "node:path";

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  output: string;
}

/** Runs a whole process. Its CPU time, from bash's `time`, means something even on a busy machine. */
export function costOf(command: string[], cwd: string): Cost {
  const { status, stdout, stderr } = spawnSync("bash", ["-c", 'time "$@"', "bash", ...command], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C.UTF-8", TIMEFORMAT: "%R %U %S", ONUS_HOME: join(cwd, "home") },
    timeout: 600_000,
  });
  if (status !== 0) throw new Error(`${command.join(" ")} failed: ${stdout}${stderr}`);
  const [seconds = NaN, user = NaN, system = NaN] = (stderr.trim().split("\n").at(-1) ?? "").split(" ").map(Number);
  return { seconds, cpuSeconds: user + system, output: stdout + stderr };
}

export function middle(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

export function judged(met: boolean): string {
  return met ? "met" : "missed";
}

export function median(costs: Cost[]): Cost {
  return {
    seconds: middle(costs.map((cost) => cost.seconds)),
    cpuSeconds: middle(costs.map((cost) => cost.cpuSeconds)),
    output: costs.map((cost) => cost.output).join(""),
  };
}

export function compare([name, cost]: [string, Cost], [peerName, peer]: [string, Cost], most: number): void {
  const shown = ({ seconds, cpuSeconds }: Cost): string => `${seconds.toFixed(2)} s, CPU ${cpuSeconds.toFixed(2)} s`;
  const held = (ratio: number): string => `${ratio.toFixed(2)} (${judged(ratio <= most)})`;
  console.log(`${name}: ${shown(cost)}\n${peerName}: ${shown(peer)}`);
  console.log(
    `  ratio ${held(cost.seconds / peer.seconds)}, by CPU ${held(cost.cpuSeconds / peer.cpuSeconds)}; the target is ${most} or less\n`,
  );
}
