import type { SandboxRequest } from "./grants";
import { looksLikeCredential } from "./secrets";

/** These name sockets and folders that the sandbox lacks. Without them, tools fall back on its home and /tmp. */
const OF_THE_HOST =
  /^(XDG_\w+_(HOME|DIR)|DBUS_\w+|(WAYLAND_)?DISPLAY|DOCKER_HOST|TMUX|TE?MP|TMPDIR|GOTMPDIR|npm_config_(cache|userconfig))$/i;
const PROXY = /^(https?|all|ftp)_proxy$/i;

export function sandboxVariables(env: Record<string, string>, request: SandboxRequest): Record<string, string> {
  const withheld = (name: string, value: string): boolean =>
    looksLikeCredential(name, value) || OF_THE_HOST.test(name) || (!request.network && PROXY.test(name));
  const kept = Object.entries(env).filter(([name, value]) => request.env.includes(name) || !withheld(name, value));
  // Otherwise cargo retries the registry before it looks in its cache.
  return { ...(request.network ? {} : { CARGO_NET_OFFLINE: "true" }), ...Object.fromEntries(kept) };
}
