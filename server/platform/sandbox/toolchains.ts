import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { realPathOf } from "./secrets";

export const SYSTEM_FOLDERS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/etc", "/opt", "/sys",
  "/nix/store", "/gnu/store", "/snap", "/var/cache/fontconfig"]; // prettier-ignore

/** Version managers, whose shims reach for more than the PATH shows. */
const IN_HOME = [".pyenv", ".nvm", ".rustup", ".rbenv", ".asdf", ".tool-versions", ".volta", ".sdkman", ".goenv",
  ".nodenv", ".jenv", ".gradle/jdks", ".m2/toolchains.xml", ".local/share/mise", ".local/share/fnm",
  ".local/share/uv/python", ".cache/ms-playwright", ".cache/node/corepack"]; // prettier-ignore

/** Variables that name a toolchain, its libraries or the certificates that it trusts. */
const NAMES_TOOLS =
  /^((PYENV|RBENV|GOENV|NODENV|DOTNET)_ROOT|NVM_DIR|(RUSTUP|VOLTA|JAVA|MAVEN|M2|GRADLE)_HOME|(ASDF|MISE)_DATA_DIR|(ASDF|SDKMAN)_DIR|GOROOT|(LD_)?LIBRARY_PATH|CPATH|PKG_CONFIG_PATH|NODE_PATH|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|\w+_CA_BUNDLE)$/;

const INSTALLED_PARTS = ["bin", "lib", "lib64", "libexec", "include", "share", "pyvenv.cfg"];
/** What marks a folder as all toolchain: Go, a JDK, Maven, conda, Homebrew. */
const WHOLE_TOOLCHAIN = ["pkg/tool", "lib/modules", "bin/m2.conf", "conda-meta", "Cellar"];

/** What the programs in `folder` need. The folder above may be anything, so only its installed parts are taken. */
function installationOf(folder: string): string[] {
  if (!/^s?bin$/.test(basename(folder))) return [folder];
  const prefix = dirname(folder);
  if (WHOLE_TOOLCHAIN.some((mark) => existsSync(join(prefix, mark)))) return [prefix];
  // ~/.local/share is where applications keep the user's data.
  const personal = [homedir(), join(homedir(), ".local")].some((each) => realPathOf(each) === realPathOf(prefix));
  return [folder, ...(personal ? ["lib"] : INSTALLED_PARTS).map((part) => join(prefix, part))];
}

/** Where the links in a folder of programs lead, as pipx and `npm link` leave them. */
function linkedFolders(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .flatMap((entry) => (entry.isSymbolicLink() ? (realPathOf(join(folder, entry.name)) ?? []) : []))
      .map((program) => (basename(dirname(program)) === "bin" ? dirname(program) : program));
  } catch {
    return [];
  }
}

/** The interpreter that a virtual environment was made from, which need not be on the PATH. */
function baseInterpreter(environment: string): string[] {
  const settings = join(environment, "pyvenv.cfg");
  const home = existsSync(settings) ? /^home\s*=\s*(\/.*)$/m.exec(readFileSync(settings, "utf8"))?.[1] : undefined;
  return home ? [home.trim()] : [];
}

/** Paths that may hold toolchains. Some do not exist, and the caller decides which may be shown. */
export function toolchainPaths(env: Record<string, string>, dependencies: readonly string[]): string[] {
  const pathsIn = (value = ""): string[] => value.split(":").filter((path) => isAbsolute(path));
  const onPath = pathsIn(env.PATH).filter((folder) => basename(folder) !== ".bin");
  const linked = onPath.filter((folder) => !/^(\/usr)?\/s?bin$/.test(folder)).flatMap(linkedFolders);
  const programs = [...new Set([...onPath, ...linked])];
  const interpreters = [...dependencies, ...programs.map((folder) => dirname(folder))].flatMap(baseInterpreter);
  return [
    ...IN_HOME.map((path) => join(homedir(), path)),
    ...Object.entries(env).flatMap(([name, value]) => (NAMES_TOOLS.test(name) ? pathsIn(value) : [])),
    ...[...programs, ...interpreters].flatMap(installationOf),
  ];
}
