import { describe, expect, it } from "vitest";
import { newFolder, write } from "@/tests/support/repository";
import { suiteCommandsFor } from "./commands";

describe("the offered command", () => {
  const scripted = (test: string) => ({ "package.json": JSON.stringify({ scripts: { test } }) });
  it.each([
    [scripted("vitest"), /^npm test -- --run .*junit\.xml .*junit\.xml\.json$/],
    [scripted("vitest run && playwright test"), /^npx vitest --run/],
    [scripted("node --test --test-reporter=spec test/"), /^node --test --test-reporter=junit \S+=junit\.xml test\/$/],
    [scripted("nyc mocha test/*.js"), /^npm test -- --retries 0 --reporter xunit/],
    [scripted("jest"), /^JEST_JUNIT_.* npm test -- .*junit\.xml\.json$/],
    [{ "tests/test_a.py": "" }, /pytest .*--junitxml=junit\.xml/],
    [{ "go.mod": "" }, /^gotestsum/],
    [{ "Cargo.toml": "" }, /cargo nextest run/],
    [{ "pom.xml": "", mvnw: "" }, /^\.\/mvnw/],
  ])("fits %j", (files, command) => {
    const root = newFolder();
    write(root, files);
    expect(suiteCommandsFor(root, Object.keys(files)).map((each) => each.command)).toEqual([
      expect.stringMatching(command),
    ]);
  });
});
