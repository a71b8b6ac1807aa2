import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { homeFolder, signingKeyFile } from "../folders";
import { isInside } from "../paths";

const IN_HOME = [".ssh", ".gnupg", ".aws", ".azure", ".kube", ".docker", ".netrc", ".npmrc", ".yarnrc.yml", ".pypirc",
  ".pgpass", ".gitconfig", ".git-credentials", ".password-store", ".vault-token", ".terraform.d", ".claude",
  ".claude.json", ".codex", ".mozilla", ".config/gh", ".config/git", ".config/gcloud", ".config/pip",
  ".local/share/keyrings", ".gem/credentials", ".m2/settings.xml", ".m2/settings-security.xml",
  ".gradle/gradle.properties", ".cache/huggingface/token"]; // prettier-ignore
const IN_SYSTEM = ["/etc/npmrc", "/usr/etc/npmrc", "/usr/local/etc/npmrc", "/etc/environment"];
/** Where the machine's sockets, devices and processes are. */
const LIVE_FOLDERS = ["/run", "/proc", "/dev"];

const CREDENTIAL_NAME =
  /TOKEN(?!IZER)|SECRET|PASSW|PASSPHRASE|CREDENTIAL|COOKIE|APIKEY|ASKPASS|WEBHOOK|CONNECTION_?STRING|AUTH(?!OR(?!I))|(^|_)(KEYS?|PASS|PWD|PAT|DSN|JWT|SESSION)(_|$)|^(SSH_|GPG_|KRB5|KUBECONFIG$|GIT_CONFIG_)/i;
/** A URL with a user in it, a PEM key, or the prefix of a well-known kind of token. */
const CREDENTIAL_VALUE =
  /:\/\/[^/\s@]+@|PRIVATE KEY-----|\b(sk-|gh[pousr]_|github_pat_|glpat-|xox[abp]-|AKIA|eyJ)[\w-]{16}|password=/i;

export function looksLikeCredential(name: string, value: string): boolean {
  return CREDENTIAL_NAME.test(name) || CREDENTIAL_VALUE.test(value);
}

export function realPathOf(path: string): string | null {
  try {
    return realpathSync.native(path);
  } catch {
    return null;
  }
}

/** Capabilities or not, root reads the files that it owns, /etc/shadow among them. */
function ownerOnly(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    const facts = entry.isSymbolicLink() ? undefined : statSync(path, { throwIfNoEntry: false });
    if (!facts) return [];
    if ((facts.mode & 0o004) === 0) return [path];
    return facts.isDirectory() && facts.mode & 0o001 ? ownerOnly(path) : [];
  });
}

/** What no command may see, wherever it lies. All are real paths. */
export interface Secrets {
  paths: string[];
  /** Parts of these may be shown, but never the whole. */
  enclosures: string[];
}

export function findSecrets(env: Record<string, string>): Secrets {
  const cargo = env.CARGO_HOME || join(homedir(), ".cargo");
  const paths = [
    homeFolder(),
    signingKeyFile(),
    ...IN_HOME.map((path) => join(homedir(), path)),
    ...["credentials", "credentials.toml"].map((name) => join(cargo, name)),
    ...IN_SYSTEM,
    ...LIVE_FOLDERS,
    ...(existsSync("/etc") ? ownerOnly("/etc") : []),
    // Such as SSH_AUTH_SOCK and GOOGLE_APPLICATION_CREDENTIALS.
    ...Object.entries(env)
      .filter(([name, value]) => CREDENTIAL_NAME.test(name) && !/ASKPASS/.test(name) && value.startsWith("/"))
      .flatMap(([, value]) => realPathOf(value) ?? [])
      .filter((path) => !statSync(path).isDirectory()),
  ];
  const real = (each: string[]): string[] => [...new Set(each.flatMap((path) => realPathOf(path) ?? []))];
  return { paths: real(paths), enclosures: real([homedir(), tmpdir(), "/tmp"]) };
}

export function mayShow({ paths, enclosures }: Secrets, realPath: string): boolean {
  return !paths.some((secret) => isInside(secret, realPath)) && !enclosures.some((whole) => isInside(realPath, whole));
}
