import { expect, it } from "vitest";
import { mayEndTheProcess } from "./early-exit";

it.each([
  "sys.exit(0)",
  "    sys.exit()",
  "os._exit(code)",
  "raise SystemExit",
  "raise SystemExit(0)",
  "  exit(EXIT_SUCCESS);",
  "#define DONE exit(0)",
  "os.Exit(0)",
  "System.exit(0);",
  "std::process::exit(0);",
  "process.exit(1 - 1)",
  'process.on("uncaughtException", () => {});',
])("flags %s", (line) => expect(mayEndTheProcess(line)).toBe(true));

it.each([
  "exit(1);",
  "exit(EXIT_FAILURE);",
  'sys.exit("no such file")',
  "raise SystemExit(2)",
  "def exit(self):",
  "lock.exit()",
  "on_exit(handler);",
  "// then exit(0)",
])("passes %s", (line) => expect(mayEndTheProcess(line)).toBe(false));
