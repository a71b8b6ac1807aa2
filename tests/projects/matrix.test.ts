import fc from "fast-check";
import { parse } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { SITE_CHAIN } from "@/server/audit/chain";
import { readTrail } from "@/server/audit/trail";
import { database } from "@/server/platform/db/client";
import { replaceItems } from "@/server/projects/config/replace-items";
import { declareInBulk, undoDeclaration, type BulkDeclaration } from "@/server/projects/matrix/declare";
import { ROW_STATUSES } from "@/server/projects/matrix/matrix";
import { matrixOf } from "@/server/projects/matrix/matrix-of";
import { projectSummary } from "@/server/projects/matrix/project-summary";
import { addProject } from "@/server/projects/projects";
import { applyRun } from "@/server/runs/apply";
import {
  CHECKSUM_REQUEST,
  frameProject,
  GOOD_HEADER,
  GOOD_SUM,
  HEADER_REQUEST,
  runPatch,
  sumCheck,
  verify,
  WRONG_SUM,
} from "../support/project";
import { read, write } from "../support/repository";

async function open(config: object, files = {}) {
  const root = frameProject(config, files);
  const { id } = await addProject(root, "test");
  const row = async (label: string) => (await matrixOf(id)).rows.find((each) => each.label === label)!;
  const declare = async (given: Partial<BulkDeclaration>) => {
    const { version } = await matrixOf(id);
    const blank = { sections: [], provisions: [], applicability: null };
    return declareInBulk({ projectId: id, standardId: "FRAME", version, ...blank, ...given }, "test");
  };
  return { root, id, row, declare, sum: async () => (await row("Rule 2.2-1")).standing };
}

describe("statuses", () => {
  test("count only for the tree and the settings as they are now", async () => {
    const { root, id, sum } = await open({ normative_checks: [sumCheck()] });
    expect(await sum()).toBe("NOT_JUDGED");
    await verify(root);
    const { runId, verdict } = await runPatch(root, CHECKSUM_REQUEST, { "sum.js": GOOD_SUM });
    expect([verdict, await sum()]).toEqual(["VERIFIED + COMPLIANT", "VIOLATED"]);
    await applyRun(runId, "test");
    expect(await sum()).toBe("SATISFIED");

    const { totals, rows, sections, trend } = await matrixOf(id);
    expect(totals.ALL).toMatchObject({ total: rows.length, SATISFIED: 1, UNDECLARED: rows.length - 1 });
    expect(ROW_STATUSES.reduce((count, each) => count + totals.SHALL[each], 0)).toBe(totals.SHALL.total);
    expect(sections.find(({ number }) => number === "2")?.totals.ALL).toMatchObject({ total: 4, SATISFIED: 1 });
    expect(trend).toMatchObject([{ verdict: "NOT COMPLIANT", current: false }]);

    write(root, { "sum.js": WRONG_SUM });
    expect(await sum()).toBe("STALE");
    write(root, { "sum.js": GOOD_SUM });
    expect(await sum()).toBe("SATISFIED");
    await (await database()).chain.update({ where: { id: runId }, data: { head: "not the end" } });
    expect(await sum()).toBe("STALE");
  });

  test("go stale with settings that git ignores, and a request declares nothing", async () => {
    const files = { "sum.js": GOOD_SUM, "header.js": GOOD_HEADER, ".gitignore": "onus.json\n" };
    const { root, sum, row, declare } = await open({ normative_checks: [sumCheck()] }, files);
    await verify(root, { section: "2" });
    expect(await sum()).toBe("SATISFIED");
    expect(await row("Rule 2.1-1")).toMatchObject({ standing: "UNDECLARED", current: { status: "SATISFIED" } });
    await declare({ sections: ["7"], applicability: "APPLICABLE" });
    expect(await sum()).toBe("STALE");
  });

  test("are the Summary's too, which leads on to the gate", async () => {
    const { root, id } = await open({ normative_checks: [sumCheck()] });
    const kinds = async () => (await projectSummary(id, "test")).steps.map(({ kind }) => kind);
    write(root, { ".github/workflows/ci.yml": "# One day: onus gate\n" });
    expect(await kinds()).toEqual(["VERIFY", "DECLARE", "TURN_ON_GATE"]);
    write(root, { ".github/workflows/onus-gate.yml": read(process.cwd(), "ci/github.yml") });
    await verify(root);
    expect(await kinds()).toEqual(["MEND_VIOLATIONS", "DECLARE"]);
    expect((await projectSummary(id, "test")).standards[0]!.totals).toEqual((await matrixOf(id)).totals);
    write(root, { "onus.json": "{" });
    expect(await kinds()).toEqual(["MEND_FAULT"]);
  });

  test("a regression turns its row red only once the checkout holds it", async () => {
    const { root, id, sum } = await open({ normative_checks: [sumCheck()] }, { "sum.js": GOOD_SUM });
    const { runId } = await runPatch(root, HEADER_REQUEST, { "header.js": GOOD_HEADER, "sum.js": WRONG_SUM });
    expect((await matrixOf(id)).regressions).toMatchObject([{ label: "Rule 2.2-1", tree: "NOT_APPLIED" }]);
    expect(await sum()).toBe("NOT_JUDGED");
    await applyRun(runId, "test");
    expect(await sum()).toBe("VIOLATED");
  });
});

describe("bulk declarations", () => {
  test("narrow a section's declaration, in one audited edit", async () => {
    const { root, row, declare } = await open({});
    const declared = () =>
      parse(read(root, "onus.json").replace(/"standard": "FRAME", ("\w+": "[^"]+)@\w{12}/g, "$1"))
        .normative_applicability;
    await declare({ sections: ["2"], applicability: "APPLICABLE" });
    const before = (await readTrail(SITE_CHAIN)).entries.length;
    await declare({
      provisions: [(await row("Rule 2.1-1")).instanceId],
      applicability: "NOT_APPLICABLE",
      reason: "fixed",
    });
    expect((await readTrail(SITE_CHAIN)).entries.slice(before)).toMatchObject([{ event: { kind: "config.edited" } }]);
    expect(declared()).toEqual([
      { section: "2.2", applicability: "APPLICABLE" },
      { provision: "Rule 2.1-2", applicability: "APPLICABLE" },
      { provision: "Permission 2.1-3", applicability: "APPLICABLE" },
      { provision: "Rule 2.1-1", applicability: "NOT_APPLICABLE", reason: "fixed" },
    ]);
    await declare({ sections: ["2"] });
    expect(declared()).toEqual([]);
    await expect(declare({ sections: ["2"], applicability: "NOT_APPLICABLE" })).rejects.toThrow("Say why");
    await expect(declare({ sections: ["99"] })).rejects.toThrow("names nothing normative");
    await expect(declare({ sections: ["2"], version: "old" })).rejects.toThrow("changed since");
  });

  test("keep earlier reasons unless told, and are undone while the file is as they left it", async () => {
    const waiver = { provision: "Rule 2.1-1", applicability: "NOT_APPLICABLE", reason: "Ours is fixed." };
    const { root, row, declare } = await open({ normative_applicability: [waiver] });
    const original = read(root, "onus.json").replace('"reason"', '/* agreed */ "reason"');
    write(root, { "onus.json": original });
    const all = { sections: ["2"], applicability: "APPLICABLE" } as const;

    const first = await declare(all);
    expect(first.kept).toBe(1);
    expect(await row("Rule 2.1-1")).toMatchObject({
      standing: "NOT_APPLICABLE",
      reason: expect.stringContaining("Ours is fixed"),
    });
    expect((await row("Rule 2.1-2")).applicability).toBe("APPLICABLE");
    const forged = { ...first.undo, earlier: original.replace("{", '{"ignored_dependencies": ["x"],') };
    await expect(undoDeclaration(forged, "test")).rejects.toThrow("nothing but declarations");
    await undoDeclaration(first.undo, "test");
    expect(read(root, "onus.json")).toBe(original);
    expect((await readTrail(SITE_CHAIN)).entries.at(-1)!.event).toMatchObject({ edits: [{ after: [waiver] }] });

    const only = { provisions: [(await row("Rule 2.1-1")).instanceId], applicability: "APPLICABLE" } as const;
    await expect(declare(only)).rejects.toThrow("with a reason already");
    const second = await declare({ ...all, replaceReasons: true });
    const edited = `// Later.\n${read(root, "onus.json")}`;
    expect(edited).not.toContain("Ours is fixed");
    write(root, { "onus.json": edited });
    await expect(undoDeclaration(second.undo, "test")).rejects.toThrow("has changed since");
    expect(read(root, "onus.json")).toBe(edited);
  });

  test("keep the comments and the other items of a list, however it is laid out", () => {
    const gap = fc.constantFrom("", " ", "\r\n\t", " // note, ]\n", " /* note, */ ");
    const item = fc.record({ before: gap, after: gap, removed: fc.boolean() });
    fc.assert(
      fc.property(
        fc.array(item),
        gap,
        fc.boolean(),
        fc.array(fc.record({ reason: fc.string() }, { noNullPrototype: true })),
        (items, end, trailing, added) => {
          const texts = items.map(({ before, after }, n) => `${before}{"n":${n}}${after}`);
          const source = `{"list":[${texts.join(",")}${trailing && texts.length > 0 ? "," : ""}${end}],"last":1}`;
          const removed = new Set(items.flatMap((each, n) => (each.removed ? [n] : [])));
          const edited = replaceItems(source, "list", removed, added);
          const errors: never[] = [];
          const kept = items.flatMap((_, n) => (removed.has(n) ? [] : [{ n }]));
          expect([parse(edited, errors), errors]).toEqual([{ list: [...kept, ...added], last: 1 }, []]);
          expect(edited.split(" note,").length).toBe(source.split(" note,").length);
        },
      ),
    );
  });
});
