import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { configJsonSchema } from "@/server/projects/config/json-schema";
import { parseConfig } from "@/server/projects/config/parse-config";
import { onus } from "../support/cli";
import { verify } from "../support/project";
import { read, repository } from "../support/repository";
import { FRAME_STANDARD } from "../support/standard";

const accepts = new Ajv({ strict: false }).compile(configJsonSchema());

test("init writes a file that works, and never overwrites it", async () => {
  const root = repository({
    "spec/frame.md": FRAME_STANDARD,
    "package.json": '{ "scripts": { "test": "node header.js" } }',
    "header.js": "const version = 5;\nconsole.log(version);\n",
  });
  const args = ["init", "--project", root, "--standard", join(root, "spec/frame.md"), "--id", "FRAME"];
  expect(await onus(args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--revision") });
  expect(existsSync(join(root, "onus.json"))).toBe(false);
  expect((await onus([...args, "--revision", "1"])).stdout).toContain("onus verify");
  const text = read(root, "onus.json");
  expect(parseConfig(text)).toMatchObject({
    standards: [{ id: "FRAME", path: "spec/frame.md" }],
    test_commands: ["npm test"],
  });
  expect(accepts(parse(text))).toBe(true);
  expect(JSON.parse(read(root, parse(text).$schema))).toEqual(JSON.parse((await onus(["schema"])).stdout));
  expect((await verify(root, { section: "2.1" })).status("Rule 2.1-1")).toBe("SATISFIED");
  expect((await onus(["init", "--project", root])).exitCode).toBe(2);
  expect(read(root, "onus.json")).toBe(text);
});

test("the schema accepts the examples, and rejects unknown and missing keys", () => {
  const files = readdirSync("examples", { recursive: true, encoding: "utf8" }).filter((path) =>
    /(^|\/)onus\.json$/.test(path),
  );
  expect(files.length).toBeGreaterThan(1);
  for (const file of files) expect(accepts(parse(read("examples", file))), file).toBe(true);
  expect(
    accepts({ test_commands: "make test", normative_checks: [{ provisions: ["R"], suite: "s", tests: ["t"] }] }),
  ).toBe(true);
  expect(accepts({ standard: [] })).toBe(false);
  expect(accepts({ standards: [{ id: "A" }] })).toBe(false);
  expect(accepts({ normative_checks: [{ id: "a", provisions: ["R"], command: "true", timeout: 1 }] })).toBe(false);
});

test("the schema describes every key", () => {
  const undescribed: string[] = [];
  JSON.stringify(configJsonSchema(), (key, value) => {
    if (key === "properties") undescribed.push(...Object.keys(value).filter((name) => !value[name].description));
    return value;
  });
  expect(undescribed).toEqual([]);
});
