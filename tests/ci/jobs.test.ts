import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { load } from "js-yaml";
import { describe, expect, it } from "vitest";
import { onus } from "../support/cli";
import { frameProject, GOOD_SUM, sumCheck, WRONG_SUM } from "../support/project";
import { commit, git, newFolder, read, repository, write } from "../support/repository";

const init = (root, forge) => onus(["init", "--ci", forge, "--project", root]);

describe("onus init --ci", () => {
  it("writes a subfolder's job at the root, beside its new onus.json, and overwrites nothing", async () => {
    const root = repository({ "libs/a: b/x.js": "" });
    const [folder, file] = [join(root, "libs/a: b"), ".github/workflows/onus-gate-libs-a-b.yml"];
    expect((await init(folder, "github")).stdout).toMatch(/OWNER\/onus[^]*dependencies[^]*protect/);
    expect(existsSync(join(folder, "onus.json"))).toBe(true);
    expect(load(read(root, file)).jobs["onus-gate-libs-a-b"].steps.at(-1).with.project).toBe("libs/a: b");
    write(root, { [file]: "mine" });
    expect((await init(folder, "github")).exitCode).toBe(2);
    expect(read(root, file)).toBe("mine");
  });

  it("adds only the job to a project, in a file of its own where there is a pipeline", async () => {
    const root = frameProject({}, { ".gitlab-ci.yml": "mine" });
    expect((await init(root, "gitlab")).stdout).toContain("- local: /.gitlab/onus-gate.yml");
    expect(git(root, "status", "--porcelain", "-uall").trim()).toBe("?? .gitlab/onus-gate.yml");
    const bare = frameProject();
    expect([(await init(bare, "gitlab")).exitCode, (await init(bare, "gitlab")).exitCode]).toEqual([0, 2]);
    expect(git(bare, "status", "--porcelain", "-uall").trim()).toBe("?? .gitlab-ci.yml");
  });

  it("refuses a folder that the service would expand, and a link out of the repository", async () => {
    const root = repository({ "${{ x }}/x.js": "" });
    expect((await init(join(root, "${{ x }}"), "github")).stderr).toContain("dollar sign");
    symlinkSync(newFolder(), join(root, ".github"));
    expect((await init(root, "github")).stderr).toContain("link out of the repository");
  });
});

describe("the jobs' scripts", () => {
  const { steps } = load(read(".", "action.yml")).runs;
  const bash = (script, cwd, env) => execa("bash", ["-eo", "pipefail", "-c", script], { cwd, env, reject: false });

  /** A pull request's branch, checked out, whose base has moved on. */
  function pullRequest(files) {
    const root = frameProject({ normative_checks: [sumCheck()] }, { "sum.js": GOOD_SUM });
    git(root, "branch", "change");
    commit(root, { "notes.txt": "later" });
    git(root, "checkout", "change");
    return commit(root, files);
  }
  function temporaryWithOnus() {
    const folder = newFolder();
    symlinkSync(process.cwd(), join(folder, "onus"));
    return folder;
  }
  const NEEDS_APPROVAL = {
    "sum.js": WRONG_SUM,
    "test/sum.js": 'import { sum } from "../sum.js";\nprocess.exit(sum([2, 3]) === 2 ? 0 : 1);\n',
  };

  it("write no expression into a shell, and give the token to one step, before the project's code runs", () => {
    const all = [...steps, ...Object.values(load(read(".", "ci/github.yml")).jobs).flatMap((job) => job.steps)];
    expect(all.filter(({ run }) => run?.includes("${{"))).toEqual([]);
    const having = (text) => steps.flatMap((step, index) => (JSON.stringify(step).includes(text) ? index : []));
    expect(having("token")).toEqual([steps.findIndex(({ id }) => id === "approval")]);
    expect(Math.max(...having("token"), ...having("cache/save"))).toBeLessThan(having("inputs.install")[0]);
  });

  it("on GitHub, judge the merge commit, and leave the summary and the artifacts", async () => {
    const [root, RUNNER_TEMP] = [pullRequest(NEEDS_APPROVAL), temporaryWithOnus()];
    const revision = (name) => git(root, "rev-parse", name).trim();
    const env = {
      ...{ RUNNER_TEMP, GITHUB_REF: "refs/pull/7/merge", GITHUB_ACTION_PATH: join(process.cwd(), "ci") },
      ...{ GITHUB_OUTPUT: join(RUNNER_TEMP, "output"), GITHUB_STEP_SUMMARY: join(RUNNER_TEMP, "summary") },
    };
    const prepare = () => bash(steps[0].run, root, { ...env, GITHUB_SHA: revision("HEAD") });
    expect((await prepare()).exitCode).toBe(2);
    git(root, "checkout", "--detach", "main");
    git(root, "merge", "--no-edit", "change");
    await prepare();
    const { base, head, reports } = Object.fromEntries(
      read(RUNNER_TEMP, "output")
        .split("\n")
        .map((line) => line.split("=")),
    );
    expect([base, head]).toEqual([revision("main"), revision("change")]);
    const { run } = steps.find(({ name }) => name === "Run the gate");
    const gate = (ONUS_APPROVER) =>
      bash(run, root, { ...env, ONUS_BASE: base, ONUS_PROJECT: ".", ONUS_REPORTS: reports, ONUS_APPROVER });
    expect(await gate("")).toMatchObject({ exitCode: 3, stdout: expect.stringContaining("Rule 2.2-1") });
    expect(read(RUNNER_TEMP, "summary")).toContain("NEEDS APPROVAL");
    expect(readdirSync(reports).sort().join(" ")).toBe(
      "onus-trail.jsonl onus.html onus.json onus.md onus.sarif onus.xml",
    );
    expect((await gate("writer")).exitCode).toBe(0);
  });

  it("on GitLab, merge the target, and take no approval from the repository or beside the token", async () => {
    const { script } = load(read(".", "ci/gitlab.yml"))["onus-gate"];
    const job = async (files, env = {}) => {
      const root = newFolder();
      git(root, "clone", pullRequest(files), ".");
      write(root, { ".onus-ci/approver": "developer\n" });
      const ended = await bash(script.filter((line) => !line.includes("apt-get")).join("\n"), root, {
        ...{ work: temporaryWithOnus(), ONUS_PROJECT: ".", ONUS_INSTALL: "", ...env },
        ...{ CI_COMMIT_SHA: git(root, "rev-parse", "HEAD").trim(), CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main" },
      });
      return { ...ended, root };
    };
    const { exitCode, stderr, root } = await job(NEEDS_APPROVAL);
    expect(exitCode, stderr).toBe(0);
    expect(read(root, "notes.txt")).toBe("later");
    expect(JSON.parse(read(root, "onus-reports/onus.json")).approvedBy).toBe("developer");
    expect((await job({ ".onus-ci/approver": "me" })).stdout).toContain("must not hold .onus-ci");
    expect((await job(NEEDS_APPROVAL, { ONUS_FORGE_TOKEN: "made-up" })).stdout).toContain("Scope ONUS_FORGE_TOKEN");
  });
});
