import js from "@eslint/js";
import { createTypeScriptImportResolver } from "eslint-import-resolver-typescript";
import { importX } from "eslint-plugin-import-x";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import tseslint from "typescript-eslint";

/** A folder of `server/` may import only from the folders before it. */
const LAYERS = [
  "base",
  "db",
  "model",
  "standards",
  "projects",
  "packet",
  "passes",
  "workspace",
  "board",
  "lab",
  "coding",
  "evidence",
  "verdict",
  "audit",
  "accounts",
  "backup",
  "catalog",
  "suites",
  "runs",
  "matrix",
  "reports",
  "routers",
  "http",
];
/** Decisions read no database, clock, file or model. */
const PURE = [
  "server/boards/engine/{authority,board,decide,envelope,lanes,log,reduce}.ts",
  "server/packet/**",
  "server/verdict/**",
];
const TESTS = ["**/*.test.{ts,tsx}", "tests/**", "e2e/**", "playwright.config.ts"];

export default tseslint.config(
  {
    ignores: [
      ".next*/",
      "dist/",
      "server/platform/db/generated/",
      "next-env.d.ts",
      "test-results/",
      "playwright-report/",
    ],
  },
  js.configs.recommended,
  tseslint.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: TESTS,
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "import-x": importX },
    settings: {
      "import-x/resolver-next": [createTypeScriptImportResolver()],
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/parsers": { "@typescript-eslint/parser": [".ts", ".tsx"] },
    },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-unsafe-assignment": "error",
      "@typescript-eslint/no-unsafe-member-access": "error",
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "import-x/no-restricted-paths": [
        "error",
        {
          zones: LAYERS.map((layer, index) => ({
            target: `./server/${layer}`,
            from: [...LAYERS.slice(index + 1).map((later) => `./server/${later}`), "./app", "./components", "./cli"],
          })),
        },
      ],
    },
  },
  {
    files: PURE,
    ignores: TESTS,
    rules: {
      "no-restricted-imports": ["error", { patterns: ["node:*", "execa", "@/server/db/*", "@/server/model/*"] }],
      "no-restricted-globals": ["error", "Date", "process", "fetch"],
    },
  },
  {
    // One authority (CT-7): what turns its ruling into an answer cannot see lanes, and nothing else makes an answer.
    files: ["{server,cli,app,components}/**/*.{ts,tsx}"],
    ignores: [...TESTS, "server/boards/engine/reading.ts"],
    rules: {
      "@typescript-eslint/no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: "(^\\.|/board)/(decide|envelope)$",
              importNames: ["decideQuery", "decideAdvance", "queryEnvelope", "advanceEnvelope"],
              message: "Ask server/boards/engine/next or server/boards/engine/missions.",
            },
          ],
        },
      ],
    },
  },
  {
    files: ["server/boards/engine/{decide,envelope}.ts"],
    rules: {
      "@typescript-eslint/no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^(?!\\./lanes$)", allowTypeImports: true }] },
      ],
      "@typescript-eslint/consistent-type-assertions": ["error", { assertionStyle: "never" }],
    },
  },
  {
    // A second tRPC instance could make a procedure that checks no role.
    files: ["{server,app}/**/*.ts"],
    ignores: ["server/api/routers/trpc.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "ImportSpecifier[imported.name='initTRPC']",
          message: "Use a procedure of server/api/routers/trpc.",
        },
      ],
    },
  },
  { files: ["{app,components}/**"], ...reactHooks.configs.flat.recommended },
  {
    files: TESTS,
    rules: { "@typescript-eslint/no-non-null-assertion": "off", "@typescript-eslint/no-dynamic-delete": "off" },
  },
);
