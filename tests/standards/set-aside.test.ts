import { join } from "node:path";
import { expect, it } from "vitest";
import { addProject } from "@/server/projects/projects";
import { acceptLowerCase, takeBack } from "@/server/standards/corrections/store/in-bulk";
import { saveCorrections } from "@/server/standards/corrections/store/in-project";
import { makeCorrection, undoBatch } from "@/server/standards/corrections/store/make";
import { extractionReport } from "@/server/standards/store/extraction-report";
import { loadStandard } from "@/server/standards/store/standards";
import { onus } from "../support/cli";
import { run } from "../support/project";
import { newFolder, repository } from "../support/repository";

const TEXT = `## 1 Calls

A call MUST end. It MUST log. It MUST wait. It MUST count.

## 2 Flags

A call must keep its flags. It must return, and must not block. It must set:

- the carry
- the sign

## Annex A (informative)

A log MUST be short. It MUST be plain.

\`\`\`
; MUST be ASCII
\`\`\``;
const reason = "Our contract says so.";

async function calls(id: string) {
  const root = repository({
    "onus.json": JSON.stringify({
      standards: [{ id, revision: "1", path: "calls.md" }],
      test_commands: ["true"],
      normative_checks: [
        { id: "calls", provisions: [1, 2, 3, 4].map((n) => `Requirement 1-${n}`), command: "true", control: false },
        {
          id: "logs",
          provisions: ["Requirement A-1"],
          command: "false",
          evidence: { semantics: "PASS_AND_FAIL_DECISIVE" },
        },
      ],
    }),
    "calls.md": TEXT,
  });
  return { root, project: await addProject(root, "test"), standard: { id, revision: "1" } };
}

it("reports a check on what was set aside, and judges it on any machine once it is taken back", async () => {
  const { root, project, standard } = await calls("ASIDE");
  const before = await onus(["verify", "--project", root]);
  expect(before.stdout).toContain('"Requirement A-1" was set aside (annex A is marked informative)');
  expect(before.exitCode).toBe(3);
  expect((await run(root, "Make it comply with Annex A.")).verdict).not.toMatch(/^COMPLIANT/);
  expect((await run(root, "Make it comply with section 1 and Annex A.")).report).toMatch(/set aside, and not judged/);

  const [group] = (await extractionReport(standard)).setAside;
  await takeBack(standard, { provisions: group.provisions.map(({ instanceId }) => instanceId), reason }, "test");
  const report = await extractionReport(standard);
  expect(report.setAside).toEqual([]);
  expect(report.strays).toContainEqual(expect.objectContaining({ section: "A", keyword: "MUST" }));
  await saveCorrections(project.id, standard, "test");
  const env = { ONUS_HOME: join(newFolder(), "home") };
  const clean = await onus(["run", "Comply with Requirement A-1.", "--no-change", "--project", root, "--json"], env);
  expect(JSON.parse(clean.stdout).report).toMatch(/Requirement A-1 .*VIOLATED/);

  await undoBatch(standard, report.corrections[0].correction.batch, "test");
  expect((await extractionReport(standard)).setAside).toEqual([group]);
});

it("takes back all or none, and lets a dismissal stand", async () => {
  const { standard } = await calls("WHOLE");
  const [first, second] = (await extractionReport(standard)).setAside[0].provisions.map((each) => each.instanceId);
  await makeCorrection(standard, { action: "dismiss", section: "A", provision: second, reason }, "test");
  await expect(takeBack(standard, { provisions: [first, second], reason }, "test")).rejects.toThrow("in its way");
  expect((await extractionReport(standard)).setAside[0].provisions).toMatchObject([{ instanceId: first }]);
});

it("accepts every lower-case must at once, each with its whole sentence", async () => {
  const { standard } = await calls("LOWER");
  await acceptLowerCase(standard, reason, "test");
  expect((await loadStandard(standard)).within("2").map(({ label, text }) => `${label} ${text}`)).toEqual([
    "Requirement 2-1 A call must keep its flags.",
    "Requirement 2-2 It must return, and must not block.",
    "Requirement 2-3 It must set: the carry; the sign",
  ]);
  expect((await extractionReport(standard)).strays).toEqual([]);
  await expect(acceptLowerCase(standard, reason, "test")).rejects.toThrow("no lower-case keyword left");
});
