import { expect, it } from "vitest";
import { newFolder, write } from "@/tests/support/repository";
import { planCommands } from "./probe-commands";

it.each([
  [{ "package.json": '{"scripts":{"build":"tsc","test":"vitest"}}' }, {}, ["npm run build", "npm test"]],
  [{ "package.json": '{"scripts":{"test":"echo \\"Error: no test specified\\" && exit 1"}}' }, {}, []],
  [{ Makefile: "all:\ncheck: all\n" }, {}, ["make", "make check"]],
  [{ "Cargo.toml": "", Makefile: "docs:\n" }, {}, ["cargo build", "cargo test"]],
  [{ "go.mod": "" }, {}, ["go build ./...", "go test ./..."]],
  [{ "tests/test_a.py": "" }, {}, ["python3 -m pytest"]],
  [{ "go.mod": "" }, { build_commands: ["./gen"] }, ["./gen", "go test ./..."]],
  [{ "go.mod": "" }, { test_commands: [] }, []],
])("plans the commands of %j with %j", (files, config, commands) => {
  expect(planCommands(config, write(newFolder(), files), Object.keys(files)).map(({ command }) => command)).toEqual(
    commands,
  );
});
