import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** A settings file as commands see it. It names the same mirrors, since caches are keyed by them. */
export interface Settings {
  path: string;
  text: string;
}

export interface Cache {
  path: string;
  /** Whether it starts with what the user has downloaded. */
  lent: boolean;
  /** Whether its tool can use it without writing. */
  worksReadOnly: boolean;
}

const SECRET_LINE = /token|secret|passw|credential|auth|key\b/i;
const SECRET_ELEMENTS = /<!--[^]*?-->|<(servers|proxies|properties)[\s>][^]*?<\/\1\s*>/g;

function withoutLines(text: string): string {
  return text.replace(/^[^[\n].*$/gm, (line) => (SECRET_LINE.test(line) ? "" : line));
}

function withoutElements(text: string): string {
  return text.replace(SECRET_ELEMENTS, "");
}

function redacted(path: string, redact: (text: string) => string): Settings[] {
  try {
    return [{ path, text: redact(readFileSync(path, "utf8").replace(/:\/\/[^/\s@]+@/g, "://")) }];
  } catch {
    return [];
  }
}

/** The package managers' settings without their credentials, and where they keep their downloads. */
export function packageManagers(env: Record<string, string>): { settings: Settings[]; caches: Cache[] } {
  const inHome = (path: string): string => join(homedir(), path);
  const cargo = env.CARGO_HOME || inHome(".cargo");
  const gradle = env.GRADLE_USER_HOME || inHome(".gradle");
  const goSettings = redacted(inHome(".config/go/env"), withoutLines);
  const go = (name: string): string | undefined =>
    env[name] || new RegExp(`^${name}=(.+)`, "m").exec(goSettings[0]?.text ?? "")?.[1];
  const mavenSettings = redacted(inHome(".m2/settings.xml"), withoutElements);
  const maven = /<localRepository>\s*(\/[^<]*?)\s*</.exec(mavenSettings[0]?.text ?? "")?.[1];
  const goPath = go("GOPATH")?.split(":")[0] ?? inHome("go");

  const downloads = [
    join(cargo, "registry"),
    join(cargo, "git"),
    go("GOMODCACHE") ?? join(goPath, "pkg/mod"),
    maven ?? inHome(".m2/repository"),
  ];
  const writtenTo = [go("GOCACHE") ?? inHome(".cache/go-build"), join(gradle, "caches"), join(gradle, "wrapper")];
  return {
    settings: [
      ...goSettings,
      ...mavenSettings,
      ...redacted("/etc/maven/settings.xml", withoutElements),
      ...[join(cargo, "config.toml"), join(cargo, "config"), "/etc/pip.conf", "/etc/npmrc"].flatMap((path) =>
        redacted(path, withoutLines),
      ),
    ],
    caches: [
      ...downloads.map((path) => ({ path, lent: true, worksReadOnly: true })),
      ...writtenTo.map((path) => ({ path, lent: true, worksReadOnly: false })),
      // npm's logs and index can hold tokens.
      { path: inHome(".npm"), lent: false, worksReadOnly: false },
    ].filter(({ path }) => isAbsolute(path)),
  };
}
