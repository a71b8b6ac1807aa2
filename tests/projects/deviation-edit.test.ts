import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { SITE_CHAIN } from "@/server/audit/chain";
import { reportOfMatrix } from "@/server/audit/reports/matrix-report";
import { readTrail } from "@/server/audit/trail";
import { editProject, projectEditSchema } from "@/server/projects/edit-project";
import { matrixOf } from "@/server/projects/matrix/matrix-of";
import { addProject } from "@/server/projects/projects";
import { frameProject, sumCheck, verify } from "../support/project";
import { read } from "../support/repository";

const SUM = "Rule 2.2-1";

async function open(config: object) {
  const root = frameProject(config);
  const { id } = await addProject(root, "test");
  const edit = (given: object) => editProject({ projectId: id, edit: projectEditSchema.parse(given), actor: "test" });
  return {
    root,
    id,
    edit,
    deviate: (entry: object, index?: number) => edit({ action: "deviation", index, entry }),
    written: () => parse(read(root, "onus.json")).normative_deviations,
    row: async () => (await matrixOf(id)).rows.find(({ label }) => label === SUM),
  };
}

test("a deviation is pinned and audited, and is the row's status before and after a run", async () => {
  const { root, id, edit, deviate, written, row } = await open({ normative_checks: [sumCheck()] });
  await deviate({ provision: SUM, reason: "Old peers", ticket: "F-1", until: "2999-01-31" });
  expect(written()).toEqual([
    {
      standard: "FRAME",
      provision: (await row())?.instanceId,
      reason: "Old peers",
      ticket: "F-1",
      until: "2999-01-31",
    },
  ]);
  expect((await readTrail(SITE_CHAIN)).entries.at(-1)?.event).toMatchObject({
    kind: "config.edited",
    edits: [{ after: { reason: "Old peers" } }],
  });
  expect(await row()).toMatchObject({ standing: "DEVIATED", current: null, deviation: { index: 0, expired: false } });

  await verify(root);
  expect(await row()).toMatchObject({ standing: "DEVIATED", current: { status: "DEVIATED" } });
  expect((await matrixOf(id)).totals.SHALL).toMatchObject({ DEVIATED: 1, VIOLATED: 0 });
  const report = await reportOfMatrix(id);
  expect(report).toMatchObject({ result: "UNDECIDED", verdict: expect.stringContaining("1 deviated") });
  expect(report.rows.find(({ label }) => label === SUM)).toMatchObject({
    status: "Deviated",
    grounds: [expect.stringMatching(/F-1, until 2999-01-31.*Old peers/)],
  });

  await edit({ action: "remove", list: "normative_deviations", index: 0 });
  expect(await row()).toMatchObject({ standing: "STALE", deviation: null });
});

test("a provision has one deviation, which is marked once its last day is over", async () => {
  const { deviate, written, row } = await open({ normative_deviations: [{ provision: SUM, reason: "First" }] });
  await deviate({ provision: SUM, reason: "Second", until: "2020-01-31" });
  expect(written()).toMatchObject([{ reason: "Second" }]);
  expect(await row()).toMatchObject({ standing: "DEVIATED", deviation: { expired: true } });

  await deviate({ provision: "Rule 2.1-1", reason: "Another" });
  await expect(deviate({ provision: SUM, reason: "Moved" }, 1)).rejects.toThrow("has a deviation already");
});

test("a deviation from nothing, or from what does not apply, is refused", async () => {
  const { deviate, written } = await open({
    normative_applicability: [{ provision: SUM, applicability: "NOT_APPLICABLE", reason: "No sums" }],
  });
  await expect(deviate({ provision: SUM, reason: "Later" })).rejects.toThrow("declared not applicable");
  await expect(deviate({ provision: "Rule 99-9", reason: "Later" })).rejects.toThrow("names no one provision");
  expect(written()).toBeUndefined();
});
