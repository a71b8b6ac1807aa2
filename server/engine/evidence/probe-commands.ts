import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { z } from "zod";
import type { ProjectConfig } from "@/server/projects/config/config";

export interface Commands {
  build: string[];
  test: string[];
}

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()).catch({}) }).catch({ scripts: {} });

export function readIfPresent(root: string, name: string): string {
  try {
    return readFileSync(join(root, name), "utf8");
  } catch {
    return "";
  }
}

export function npmScripts(root: string): Record<string, string> {
  return manifestSchema.parse(parse(readIfPresent(root, "package.json"))).scripts;
}

export function makefilesIn(folder: string): string[] {
  return ["GNUmakefile", "makefile", "Makefile"].map((name) => readIfPresent(folder, name));
}

/** Null where there is no test that pytest would collect. */
export function pytestCommand(root: string, files: readonly string[]): string | null {
  if (!files.some((path) => /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path))) return null;
  const python = [".venv/bin/python", "venv/bin/python"].find((path) => existsSync(join(root, path))) ?? "python3";
  return `${python} -m pytest`;
}

function npm(root: string): Commands {
  const { build, test } = npmScripts(root);
  return {
    build: build ? ["npm run build"] : [],
    test: test && !test.includes("no test specified") ? ["npm test"] : [],
  };
}

function make(root: string): Commands {
  const makefile = makefilesIn(root).find(Boolean) ?? "";
  const hasTarget = (name: string): boolean => new RegExp(`^${name}\\s*:(?!=)`, "m").test(makefile);
  const target = ["test", "check"].find(hasTarget);
  return { build: makefile ? ["make"] : [], test: target ? [`make ${target}`] : [] };
}

/** The commands of the first tool that has tests here or, failing that, a build. */
export function probeCommands(root: string, files: readonly string[]): Commands {
  const has = (manifest: string): boolean => existsSync(join(root, manifest));
  const pytest = pytestCommand(root, files);
  const found: Commands[] = [npm(root), make(root)];
  if (has("Cargo.toml")) found.push({ build: ["cargo build"], test: ["cargo test"] });
  if (has("go.mod")) found.push({ build: ["go build ./..."], test: ["go test ./..."] });
  if (pytest) found.push({ build: [], test: [pytest] });
  return (
    found.find(({ test }) => test.length > 0) ?? found.find(({ build }) => build.length > 0) ?? { build: [], test: [] }
  );
}

export interface PlannedCommand {
  purpose: "build" | "test";
  command: string;
  probed: boolean;
}

/** A project that declares its test commands has said how it is validated, so no build is guessed for it. */
export function planCommands(config: ProjectConfig, root: string, files: readonly string[]): PlannedCommand[] {
  const probed = config.test_commands ? { build: [], test: [] } : probeCommands(root, files);
  return (["build", "test"] as const).flatMap((purpose) => {
    const declared = config[`${purpose}_commands`];
    return (declared ?? probed[purpose]).map((command) => ({ purpose, command, probed: !declared }));
  });
}
