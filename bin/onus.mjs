#!/usr/bin/env node
import { existsSync } from "node:fs";
import module from "node:module";
import { fileURLToPath } from "node:url";
import { requireNode } from "./node-range.mjs";

requireNode();

const main = new URL("../dist/main.js", import.meta.url);
process.env.ONUS_PACKAGE_ROOT = fileURLToPath(new URL("..", import.meta.url));

// From Node 22.
module.enableCompileCache?.();

if (existsSync(main)) {
  await import(main.href);
} else {
  console.error(`onus: not built yet. Run "npm run build" in ${process.env.ONUS_PACKAGE_ROOT}`);
  process.exitCode = 2;
}
