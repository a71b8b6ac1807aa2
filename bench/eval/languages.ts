import type { Files, Language } from "./task";

interface Toolchain {
  scaffold: Files;
  sourcePath: (module: string) => string;
  checkPath: (module: string) => string;
  /** Runs a script, given its path. */
  runner: string;
  /** Runs a script from standard input. */
  interpreter: [string, ...string[]];
  /** A script that runs `body` with the module as `m`. `root` leads from the script to the project. */
  script: (module: string, root: string, body: string) => string;
  print: (text: string) => string;
}

export const LANGUAGES: Record<Language, Toolchain> = {
  javascript: {
    scaffold: { "package.json": '{ "type": "module" }\n' },
    sourcePath: (module) => `src/${module}.js`,
    checkPath: (module) => `checks/${module}.js`,
    runner: "node",
    interpreter: [process.execPath, "--input-type=module"],
    script: (module, root, body) =>
      `import assert from "node:assert/strict";\nimport * as m from "${root}/src/${module}.js";\n${body}\n`,
    print: (text) => `console.log("${text}");`,
  },
  python: {
    scaffold: { ".gitignore": "__pycache__/\n" },
    sourcePath: (module) => `${module}.py`,
    checkPath: (module) => `checks/check_${module}.py`,
    runner: "python3 -B",
    interpreter: ["python3", "-B", "-"],
    // Commands run at the project's root, wherever the script lies.
    script: (module, _root, body) => `import sys\nsys.path.insert(0, ".")\nimport ${module} as m\n${body}\n`,
    print: (text) => `print("${text}")`,
  },
};
