import { describe, expect, it } from "vitest";
import { FRAME_STANDARD } from "@/tests/support/standard";
import { findProvisions, provisionsNamed, type ProvisionQuery } from "./find-provisions";
import { addStandard } from "./standards";

const frame = { id: "FRAME", revision: "1" };
const twin = { id: "TWIN", revision: "1" };
for (const standard of [frame, twin])
  await addStandard({ ...standard, fileName: "frame.md", bytes: Buffer.from(FRAME_STANDARD), actor: "test" });

const find = (text: string, query: Partial<ProvisionQuery> = {}) =>
  findProvisions({ standards: [frame], text, limit: 3, ...query });
const labels = async (...given: Parameters<typeof find>) => (await find(...given)).hits.map(({ label }) => label);

describe("finding provisions", () => {
  it("lists them in document order for no text, with or without informative ones", async () => {
    expect(await labels("")).toEqual(["Note 1-1", "Rule 2.1-1", "Rule 2.1-2"]);
    expect(await labels("", { normativeOnly: true })).toEqual(["Rule 2.1-1", "Rule 2.1-2", "Permission 2.1-3"]);
  });

  it("counts only the provision that a whole label names, and none for a label that the standard lacks", async () => {
    expect(await find("rule 7-1")).toMatchObject({ hits: [{ label: "Rule 7-1" }], total: 1 });
    expect(await find("Rule 7-1", { standards: [frame, twin] })).toMatchObject({ total: 2 });
    expect(await find("Rule 99-1")).toMatchObject({ total: 0 });
  });

  it("offers only the labels that a part of one begins", async () => {
    expect(await labels("rule 2.1-", { limit: 50 })).toEqual(["Rule 2.1-1", "Rule 2.1-2"]);
  });

  it("matches words, and nothing for words that no provision has", async () => {
    expect(await labels("payload")).toEqual(["Rule 2.2-1"]);
    expect(await find("zeppelin")).toEqual({ hits: [], total: 0, nextCursor: null });
  });

  it("lets standards take turns", async () => {
    const { hits } = await find("flushed", { standards: [frame, twin], limit: 4 });
    expect(hits.map(({ standard }) => standard.id)).toEqual(["FRAME", "TWIN", "FRAME", "TWIN"]);
  });

  it("gives each match once over its pages", async () => {
    const first = await find("flushed", { limit: 9 });
    const second = await find("flushed", { limit: 9, cursor: first.nextCursor });
    expect([...first.hits, ...second.hits]).toEqual((await find("flushed", { limit: 50 })).hits);
    expect(second).toMatchObject({ total: 18, nextCursor: null });
  });
});

describe("the name of a hit", () => {
  it("is its label where that is its own", async () => {
    expect(await provisionsNamed([frame], "rule 5-1")).toMatchObject([{ name: "Rule 5-1" }]);
  });

  it("tells apart two records of one label", async () => {
    const twins = await provisionsNamed([frame], "Rule 9-1");
    expect(twins).toHaveLength(2);
    for (const hit of twins) expect(await provisionsNamed([frame], hit.name)).toEqual([hit]);
  });
});
