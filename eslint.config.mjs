import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import tseslint from "typescript-eslint";
import { importRules } from "./scripts/lint/import-rules.mjs";
import { PURE } from "./scripts/lint/layers.mjs";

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
    plugins: { imports: importRules },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-unsafe-assignment": "error",
      "@typescript-eslint/no-unsafe-member-access": "error",
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
      "imports/direction": "error",
      "imports/no-cycle": "error",
      "imports/purity": "error",
    },
  },
  {
    files: PURE.map((glob) => `server/${glob}`),
    ignores: TESTS,
    rules: {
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
              regex: "(^\\.|/boards/engine)/(decide|envelope)$",
              importNames: ["decideQuery", "decideAdvance", "queryEnvelope", "advanceEnvelope"],
              message: "Ask server/boards/engine/next or server/boards/engine/missions.",
            },
          ],
        },
      ],
    },
  },
  {
    files: ["server/boards/engine/{decide,envelope,remedy}.ts"],
    rules: {
      "@typescript-eslint/no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^(?!\\./(lanes|remedy)$)", allowTypeImports: true }] },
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
