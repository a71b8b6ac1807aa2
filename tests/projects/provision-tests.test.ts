import { describe, expect, it, vi } from "vitest";
import { appRouter } from "@/server/api/routers/root";
import { loadProjectToJudge } from "@/server/projects/load-project";
import { ownProject } from "@/server/projects/projects";
import { bindTests } from "@/server/projects/suites/bind";
import { testsOf } from "@/server/projects/suites/tests-of";
import { frameProject, GOOD_SUM, sumCheck, verify } from "../support/project";
import { newFolder, read, write } from "../support/repository";

const api = (role) => appRouter.createCaller({ actor: "test", role }).provisions;
const TESTS = "def test_login():\n    pass\n\ndef test_b():\n    assert append(payload) == sum(payload)\n";
const report = ["test_login", "test_b"].map((name) => `<testcase classname="tests.test_x" name="${name}"/>`).join("");
const suites = { s: { command: `echo '<testsuite>${report}</testsuite>' > out.xml`, report: "out.xml" } };
const [LOGIN, SUMS] = ["tests.test_x > test_login", "tests.test_x > test_b"];

async function open(config = {}, files = {}) {
  const root = frameProject({ suites, ...config }, { "tests/test_x.py": TESTS, ...files });
  const project = await ownProject(root, "test");
  const load = () => loadProjectToJudge(project, "test");
  const at = { projectId: project.id, standard: "FRAME", provision: "Rule 2.2-1" };
  return { root, at, load, checks: () => JSON.parse(read(root, "onus.json")).normative_checks };
}

it("lists the likeliest first, and runs the suite again only for other tests", async () => {
  const [{ root, at, load }, inform] = [await open(), vi.fn()];
  const list = async () => testsOf(await load(), { provision: "rule 2.2-1", inform });
  expect(await list()).toMatchObject([
    { suite: "s", name: SUMS, file: "tests/test_x.py", line: 4 },
    { name: LOGIN, line: 1 },
  ]);
  write(root, { "sum.js": GOOD_SUM });
  await list();
  expect(inform).toHaveBeenCalledTimes(1);

  write(root, { "tests/test_x.py": `\uFEFF\r\n${TESTS.replaceAll("\n", "\r\n")}` });
  expect((await api("viewer").tests(at)).suites).toEqual([{ name: "s", listing: "outdated" }]);
  expect((await list())[0].line).toBe(5);
  expect(inform).toHaveBeenCalledTimes(2);
});

it("says why there is nothing to list", async () => {
  const { load } = await open({ suites: { s: { command: "echo no runner; false", report: "out.xml" } } });
  await expect(testsOf(await load())).rejects.toThrow(/listed no tests[^]*no runner/);
  await expect(testsOf(await load(), { suite: "t" })).rejects.toThrow("has no suite t. It has s.");
  await expect(testsOf(await load(), { provision: "Rule 99-1" })).rejects.toThrow("names no provision of FRAME 1");
});

describe("binding", () => {
  it("takes only tests that exist, and makes no other test decisive", async () => {
    const { load, checks } = await open();
    const bind = async (test, decisive?) =>
      (await bindTests(await load(), { provision: "Rule 2.2-1", tests: [test], decisive, actor: "test" })).entry;
    await expect(bind("tests.test_x > test_logn")).rejects.toThrow(`The nearest is "${LOGIN}"`);
    expect(await bind("test_b", true)).toMatchObject({ tests: [SUMS], decisive: true });
    expect(await bind(SUMS)).toMatchObject({ tests: [SUMS], decisive: true });
    await bind(LOGIN);
    expect(checks().map(({ tests, decisive }) => [tests, decisive])).toEqual([
      [[SUMS], true],
      [[LOGIN], undefined],
    ]);
  });

  it("leaves the other provisions of a shared line their tests", async () => {
    const line = { suite: "s", tests: [LOGIN, SUMS], decisive: true, control: false };
    const { at, checks } = await open({ normative_checks: [{ provisions: ["Rule 2.2-1", "Rule 3-1"], ...line }] });
    const edit = { action: "tests", suite: "s", standard: "FRAME", instanceId: at.provision, unbind: [LOGIN] };
    await api("admin").bind({ projectId: at.projectId, edit });
    expect(checks()).toEqual([
      { provisions: ["Rule 3-1"], ...line },
      { standard: "FRAME", provisions: [expect.stringMatching(/^Rule 2.2-1@/)], ...line, tests: [SUMS] },
    ]);
  });
});

it("shows an admin the project's source, and nothing beside it", async () => {
  const outside = newFolder();
  write(outside, { "a.py": "outside" });
  const { root, at } = await open({}, { ".gitignore": "ignored.py\n", "link.py": { link: `${outside}/a.py` } });
  write(root, { "ignored.py": "ignored" });
  const files = ["tests/test_x.py", "link.py", "ignored.py", `${outside}/a.py`];
  const input = { projectId: at.projectId, places: files.map((file) => ({ file, line: 1, endLine: 2 })) };
  expect(await api("admin").source(input)).toEqual(["def test_login():\n    pass", null, null, null]);
  await expect(api("operator").source(input)).rejects.toThrow("admin");
});

it("tells a provision's history, newest first", async () => {
  const { root, at } = await open({ normative_checks: [sumCheck()] });
  await verify(root);
  write(root, { "sum.js": GOOD_SUM });
  await verify(root);
  const { history, context } = await api("viewer").story(at);
  expect(history.map(({ status }) => status)).toEqual(["SATISFIED", "VIOLATED"]);
  expect(context).toMatchObject([{ text: expect.stringContaining("append the sum"), marks: [{}] }]);
});
