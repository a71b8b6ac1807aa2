// docs/architecture.md explains these lists. Paths are globs under `server/`.

/** A file may import from its own layer, and from those before it. It belongs to the last layer that matches it. */
export const LAYERS = {
  platform: ["platform/**"],
  "file formats": ["standards/**", "projects/config/**", "boards/{events,state-files}.ts"],
  workspace: ["workspace/**"],
  engine: ["engine/**"],
  coding: ["coding/**"],
  "the audit trail": ["audit/**"],
  "what is stored": [
    "accounts/**",
    "standards/**/store/**",
    "projects/*.ts",
    "projects/{annotations,suites,counterexamples}/**",
  ],
  runs: ["runs/**", "boards/!(events|state-files).ts", "boards/*/**"],
  "what is made of runs": ["projects/matrix/**", "overview/**", "audit/reports/**", "examples/**", "backup/**"],
  api: ["api/**"],
};

/** Decisions. They read no database, clock, file or model, and neither does anything that they import. */
export const PURE = [
  "engine/{packet,verdict}/**",
  "engine/*.ts",
  "runs/plan.ts",
  "boards/engine/{authority,board,decide,envelope,lanes,log,reduce}.ts",
];

/** The packages that a decision may reach. */
export const PURE_PACKAGES = ["zod", "zod/mini", "safe-stable-stringify", "node:crypto", "node:util"];
