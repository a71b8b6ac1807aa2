import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { database, transact } from "@/server/platform/db/client";
import { digestOf } from "@/server/platform/digest";
import { table } from "@/tests/support/sql";
import { checkChain, GENESIS, hashOf, linkEvents } from "./chain";
import { appendEvents, checkTrail, readTrail } from "./trail";

const stage = { kind: "stage.started", stage: "COPY" };
const closing = { kind: "run.closed", state: "FINISHED", error: null, badInput: false };
const chainOf = (events) =>
  linkEvents({ id: "r", length: 0, head: GENESIS }, events, { at: "2030-01-01T00:00:00.000Z", actor: "test" });

describe("a hash chain", () => {
  const links = chainOf([stage, stage, stage, closing]);
  const end = { length: 4, head: links[3].hash };

  it("is sealed by its closing event, and by nothing after it", async () => {
    expect(await checkChain(links, end)).toMatchObject({ intact: true, sealed: true });
    expect(await checkChain(chainOf([closing, stage]), end)).toMatchObject({ intact: false, faultAt: 2 });
  });

  it("names the event in which any field was edited", async () => {
    const field = fc.constantFrom("chainId", "kind", "at", "actor", "previous", "hash", "data");
    await fc.assert(
      fc.asyncProperty(fc.nat(3), field, fc.string({ minLength: 1 }), async (index, name, extra) => {
        const edited = links.with(index, { ...links[index], [name]: links[index][name] + extra });
        expect(await checkChain(edited, end)).toMatchObject({ intact: false, faultAt: index + 1 });
      }),
    );
  });

  it("hashes any text as stored trails were hashed", () => {
    const text = fc.string({ unit: fc.nat(0xffff).map((code) => String.fromCharCode(code)) });
    fc.assert(
      fc.property(fc.oneof(text, fc.string({ unit: "binary-ascii" })), text, (actor, data) => {
        const { chainId, seq, kind, at, previous } = links[1];
        expect(hashOf({ ...links[1], actor, data })).toBe(digestOf([chainId, seq, kind, at, actor, previous, data]));
      }),
    );
  });

  it.each([0, 1, 2, 3])("misses event %i", async (index) => {
    expect(await checkChain(links.toSpliced(index, 1), end)).toMatchObject({ intact: false, faultAt: index + 1 });
  });
});

describe("the stored trail", () => {
  const append = (chain, events) => transact((transaction) => appendEvents(transaction, chain, "test", events));

  it("stays one chain under concurrent appends", async () => {
    await Promise.all(Array.from({ length: 12 }, () => append("busy", [stage, stage])));
    expect((await readTrail("busy")).chain).toMatchObject({ intact: true, length: 24 });
  });

  it("takes no untyped event, and keeps nothing of a failed append", async () => {
    await expect(append("typed", [stage, { kind: "stage.started", stage: "LUNCH" }])).rejects.toThrow();
    expect((await readTrail("typed")).chain).toMatchObject({ intact: true, length: 0 });
  });

  it("is read whole across pages, with its text as it was", async () => {
    const events = Array.from({ length: 1000 }, (_, index) => ({
      kind: "report.written",
      report: `${index} "é" \\ \0 \n 😀 \ud800`,
      notes: [],
      answer: null,
    }));
    await transact((transaction) => appendEvents(transaction, "long", '["007"]', events));
    const { entries, chain } = await readTrail("long");
    expect(chain).toMatchObject({ intact: true, length: 1000 });
    expect(entries.map(({ event }) => event)).toEqual(events);
    expect(entries[0].actor).toBe('["007"]');
  });

  it("is broken by a row that was put before its first", async () => {
    await append("preceded", [stage]);
    await (await database()).event.create({ data: { ...chainOf([stage])[0], chainId: "preceded", seq: 0 } });
    expect((await readTrail("preceded")).chain).toMatchObject({ intact: false, faultAt: 1 });
    expect(await checkTrail("preceded")).toMatchObject({ intact: false, faultAt: 1 });
  });

  it("cannot be updated or deleted", async () => {
    await append("fixed", [stage]);
    const db = await database();
    await expect(db.$executeRawUnsafe(`UPDATE ${table("Event")} SET "actor" = 'x'`)).rejects.toThrow("append-only");
    await expect(db.$executeRawUnsafe(`DELETE FROM ${table("Event")}`)).rejects.toThrow("append-only");
  });
});
