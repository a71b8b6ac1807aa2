import { readFile } from "node:fs/promises";
import { execa } from "execa";

export type SandboxState = { kind: "ON" } | { kind: "OFF" } | { kind: "MISSING"; reason: string; remedy: string };

export const PROBE_TIMEOUT_MS = 20_000;

/**
 * bubblewrap keeps root's capabilities unless told otherwise. There is no `--new-session`: a command starts without a
 * terminal, and the sandbox's first process has to stay in the group that a time-out kills.
 */
export const ISOLATION = ["--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--die-with-parent"];

const INSTALL = 'Install bubblewrap: "apt install bubblewrap", "dnf install bubblewrap" or "pacman -S bubblewrap".';
const IN_CONTAINER =
  "Allow unprivileged user namespaces. In Docker, start the container with " +
  '"--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined".';

/** Kernel settings that refuse user namespaces, each with the value at which it does. */
const REFUSALS = [
  {
    setting: "kernel/apparmor_restrict_unprivileged_userns",
    value: "1",
    remedy:
      'AppArmor restricts user namespaces. Run "apt install apparmor-profiles", then ' +
      '"apparmor_parser -r /usr/share/apparmor/extra-profiles/bwrap-userns-restrict".',
  },
  {
    setting: "kernel/unprivileged_userns_clone",
    value: "0",
    remedy: 'Run "sysctl kernel.unprivileged_userns_clone=1".',
  },
  { setting: "user/max_user_namespaces", value: "0", remedy: 'Run "sysctl user.max_user_namespaces=15000".' },
];

async function remedyForRefusal(): Promise<string> {
  for (const { setting, value, remedy } of REFUSALS) {
    if ((await readFile(`/proc/sys/${setting}`, "utf8").catch(() => "")).trim() === value) return remedy;
  }
  return IN_CONTAINER;
}

async function probe(): Promise<SandboxState> {
  if (process.platform !== "linux") {
    const system = process.platform === "darwin" ? "macOS" : process.platform;
    const remedy = "Run Onus in a Linux virtual machine (Lima, OrbStack or WSL 2) that has bubblewrap.";
    return { kind: "MISSING", reason: `bubblewrap does not run on ${system}`, remedy };
  }
  const trial = [...ISOLATION, "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", "true"];
  const { failed, code, stderr, shortMessage } = await execa("bwrap", trial, {
    timeout: PROBE_TIMEOUT_MS,
    reject: false,
  });
  if (!failed) return { kind: "ON" };
  if (code === "ENOENT") return { kind: "MISSING", reason: "bwrap is not on the PATH", remedy: INSTALL };
  return {
    kind: "MISSING",
    reason: `bubblewrap could not start (${stderr || shortMessage})`,
    remedy: await remedyForRefusal(),
  };
}

// Only success is remembered, so that a running server notices when the remedy has been applied.
let works = false;

export async function sandboxState(): Promise<SandboxState> {
  if (process.env.ONUS_SANDBOX?.trim().toLowerCase() === "off") return { kind: "OFF" };
  const state: SandboxState = works ? { kind: "ON" } : await probe();
  works = state.kind === "ON";
  return state;
}
