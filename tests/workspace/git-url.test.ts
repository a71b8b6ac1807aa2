import { renameSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { refreshClone } from "@/server/platform/git/clones";
import { checkedUrl, cloneFolderOf, isGitUrl, repositoryNameOf, urlOfClone } from "@/server/platform/git/remote";
import { editProject } from "@/server/projects/edit-project";
import { newProject } from "@/server/projects/project";
import { projectDetail } from "@/server/projects/project-detail";
import { addProject, listProjects, removeProject } from "@/server/projects/projects";
import { repeatRun } from "@/server/runs/act-on-run";
import { applyRun } from "@/server/runs/apply";
import { runFreshness } from "@/server/runs/freshness";
import { runSummary } from "@/server/runs/read-runs";
import { submitRun } from "@/server/runs/submit";
import { onus } from "../support/cli";
import {
  CHECKSUM_REQUEST,
  claim,
  finish,
  frameProject,
  GOOD_HEADER,
  GOOD_SUM,
  HEADER_REQUEST,
  run,
  sumCheck,
} from "../support/project";
import { commit, git, repository, write } from "../support/repository";

const urlOf = (root) => pathToFileURL(root).href;
const queue = (folder) =>
  submitRun({ project: newProject(folder), actor: "test", request: HEADER_REQUEST, change: { kind: "none" } });

describe("a git URL", () => {
  it.each([
    ["https://example.com/team/codec.git", "codec"],
    ["git@example.com:codec.git#release/2", "codec"],
    ["ssh://git@example.com:2222/team/codec", "codec"],
    ["file:///srv/codec/.git", "codec"],
    ["https://example.com/..", "repository"],
  ])("%s is cloned as %s", (url, name) => {
    expect([isGitUrl(url), checkedUrl(url), repositoryNameOf(url)]).toEqual([true, url, name]);
    expect(urlOfClone(cloneFolderOf(url))).toBe(url);
  });

  it.each(["ext::sh -c true", "--upload-pack=x@y:z", "~/code/a@b:c", "codec"])("is not %s", (text) => {
    expect(isGitUrl(text)).toBe(false);
  });

  it.each([
    ["https://token@example.com/a.git", "holds a user"],
    ["ssh://me:secret@example.com/a.git", "a password"],
    ["https://example.com/a.git?token=secret", "a query"],
    ["https://example.com/a b.git", "no spaces"],
    [`https://example.com/${"a".repeat(200)}`, "longer than"],
  ])("%s is refused", (url, cause) => {
    expect(() => checkedUrl(url)).toThrow(cause);
  });
});

describe("a project with a git URL", () => {
  it("is judged at the commit that it had when the run was asked for", async () => {
    const origin = frameProject();
    const [url, first] = [urlOf(origin), git(origin, "rev-parse", "HEAD").trim()];
    write(origin, { "header.js": GOOD_HEADER });
    const project = await addProject(`${url}/`, "test");
    expect(project.url).toBe(url);
    const id = await queue(project.path);
    git(origin, "commit", "--all", "--amend", "-m", "Rewritten");
    await refreshClone(url, 0);

    expect((await finish(await claim(id))).verdict).toBe("NOT COMPLIANT");
    expect(await runSummary(id)).toMatchObject({ project, order: { source: { url, commit: first } } });
    expect(await runFreshness(id, "test")).toEqual({ state: "STALE", reasons: ["The source has changed."] });
    const again = await repeatRun(id, "test");
    expect((await finish(await claim(again))).verdict).toBe("COMPLIANT, NO CHANGE MADE");
    expect(await runFreshness(again, "test")).toEqual({ state: "CURRENT" });
  });

  it("follows a branch or judges one as a change, and is never written to", async () => {
    const origin = frameProject({ test_commands: ["git log --oneline"] });
    git(origin, "switch", "-c", "fix/header");
    git(commit(origin, { "header.js": GOOD_HEADER }), "switch", "main");
    expect((await run(`${urlOf(origin)}#fix/header`, HEADER_REQUEST)).verdict).toBe("COMPLIANT, NO CHANGE MADE");
    const changed = await run(urlOf(origin), HEADER_REQUEST, { kind: "ref", ref: "fix/header" });
    expect(changed.verdict).toBe("VERIFIED + COMPLIANT");

    await expect(applyRun(changed.runId, "test")).rejects.toThrow("only reads");
    const projectId = (await addProject(urlOf(origin), "test")).id;
    await expect(
      editProject({
        projectId,
        actor: "test",
        edit: { action: "bind", standard: { id: "FRAME", revision: "1" }, copyIntoProject: false },
      }),
    ).rejects.toThrow("only reads");
    await expect(addProject(`${urlOf(origin)}#absent`, "test")).rejects.toThrow(/could not fetch.*absent/);
  });

  it("brings its submodules", async () => {
    const origin = frameProject({ normative_checks: [sumCheck()] }, { "sum.js": 'export * from "./lib/sum.js";\n' });
    git(origin, "submodule", "add", repository({ "sum.js": GOOD_SUM }), "lib");
    git(origin, "commit", "-m", "Add the library");
    // git fetches a submodule from a local folder only where the user has allowed that.
    await expect(addProject(urlOf(origin), "test")).rejects.toThrow("could not fetch");
    const env = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "protocol.file.allow", GIT_CONFIG_VALUE_0: "always" };
    const { stdout } = await onus(["run", CHECKSUM_REQUEST, "--no-change", "--project", urlOf(origin), "--json"], env);
    expect(JSON.parse(stdout).verdict).toBe("COMPLIANT, NO CHANGE MADE");
  });

  it("says so when its repository has gone, starts no run, and can be removed", async () => {
    const origin = frameProject();
    const { id, path } = await addProject(urlOf(origin), "test");
    renameSync(origin, `${origin}-moved`);
    await expect(queue(path)).rejects.toThrow("could not fetch");
    expect((await projectDetail(id, "test")).fault).toContain("could not fetch");
    await removeProject(id, "test");
    expect((await listProjects()).map((each) => each.id)).not.toContain(id);
  });
});
