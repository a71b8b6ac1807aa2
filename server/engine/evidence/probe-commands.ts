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

function npm(root: string): Commands {
  const { build, test } = npmScripts(root);
  return {
    build: build ? ["npm run build"] : [],
    test: test && !test.includes("no test specified") ? ["npm test"] : [],
  };
}

function make(root: string): Commands {
  const makefile = ["GNUmakefile", "makefile", "Makefile"].map((name) => readIfPresent(root, name)).find(Boolean) ?? "";
  const hasTarget = (name: string): boolean => new RegExp(`^${name}\\s*:(?!=)`, "m").test(makefile);
  const target = ["test", "check"].find(hasTarget);
  return { build: makefile ? ["make"] : [], test: target ? [`make ${target}`] : [] };
}

function cargo(root: string): Commands {
  return existsSync(join(root, "Cargo.toml"))
    ? { build: ["cargo build"], test: ["cargo test"] }
    : { build: [], test: [] };
}

function go(root: string): Commands {
  return existsSync(join(root, "go.mod"))
    ? { build: ["go build ./..."], test: ["go test ./..."] }
    : { build: [], test: [] };
}

function pytest(root: string, files: readonly string[]): Commands {
  const hasTests = files.some((path) => /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path));
  const python = [".venv/bin/python", "venv/bin/python"].find((path) => existsSync(join(root, path))) ?? "python3";
  return { build: [], test: hasTests ? [`${python} -m pytest`] : [] };
}

/** The commands of the first tool that has tests here or, failing that, a build. */
export function probeCommands(root: string, files: readonly string[]): Commands {
  const found = [npm, make, cargo, go, pytest].map((probe) => probe(root, files));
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
