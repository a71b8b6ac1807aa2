import { describe, expect, it, vi } from "vitest";
import { appRouter } from "@/server/api/routers/root";
import { SITE_CHAIN } from "@/server/audit/chain";
import { readTrail } from "@/server/audit/trail";
import { modelSettings } from "@/server/platform/model/settings";
import { cancelRun } from "@/server/runs/act-on-run";
import { submitRun } from "@/server/runs/submit";
import { giveConsent, setLicence, withdrawConsent } from "@/server/standards/store/consent";
import { lacksSandbox } from "../support/machine";
import { CITES_THE_HEADER, useModel } from "../support/model";
import { call, MODEL_KEY, PINGS, PROTOCOLS, writes } from "../support/model-server";
import { finish, frameProject, GOOD_HEADER, HEADER_REQUEST, run, submission } from "../support/project";

const QUESTION = "What does section 2.1 require?";
const AT_ONCE = { "retry-after": "0" };

describe.each(PROTOCOLS)("an endpoint's faults over %s", (protocol) => {
  const ask = async (prePass, env = {}) => {
    const model = await useModel({ prePass }, protocol, env);
    return { model, ...{ result: await run(frameProject(), QUESTION) } };
  };

  it("retries a 429, a 5xx and a malformed reply", async () => {
    const { result } = await ask([
      { raw: "<html>" },
      { status: 429, headers: AT_ONCE },
      { status: 529, headers: AT_ONCE },
      CITES_THE_HEADER,
    ]);
    expect(result).toMatchObject({
      prePass: { outcome: "ANSWERED" },
      usage: [{ calls: 4, retries: 3, inputTokens: 100 }],
    });
  });

  it.each([
    [{ status: 503, headers: AT_ONCE }, 4, "answered 503"],
    [{ status: 429, headers: { "retry-after": "3600" } }, 1, "answered 429"],
    [{ status: 401 }, 1, "check ONUS_MODEL_KEY"],
    [{ status: 307, headers: { location: "/elsewhere" } }, 1, "redirects are not followed"],
    [{ raw: "{}" }, 4, "malformed reply"],
  ])("gives up on %j", async (reply, requests, cause) => {
    const { model, result } = await ask([reply]);
    expect(model.sent).toHaveLength(requests);
    expect(result).toMatchObject({ state: "FINISHED", answer: null, report: expect.stringContaining(cause) });
  });

  it("times out twice and no more", async () => {
    const { result } = await ask([{ hang: true }], { ONUS_MODEL_TIMEOUT: "0.2" });
    expect(result).toMatchObject({ usage: [{ calls: 2 }], report: expect.stringContaining("within 0.2 s") });
  });

  it("stops waiting when the run is cancelled", async () => {
    let id = "";
    await useModel({ prePass: [() => cancelRun(id, "test").then(() => ({ hang: true }))] }, protocol);
    id = await submitRun({ ...submission(frameProject()), request: QUESTION });
    expect(await finish(id)).toMatchObject({ state: "CANCELLED", verdict: null });
  });

  it.skipIf(lacksSandbox())(
    "makes room in a full context, and runs nothing of a cut-off or garbled reply",
    async () => {
      const full = ({ text }) =>
        text.length > 20_000 ? { status: 400, text: "prompt is too long" } : writes("header.js", GOOD_HEADER);
      const model = await useModel(
        {
          prePass: [CITES_THE_HEADER],
          coding: [
            { ...writes("half.js", "const"), truncated: true },
            call("write_file", '{"path": "garbled.js", "content'),
            call("read_file", { path: "big.txt" }),
            full,
            full,
            "Done.",
          ],
        },
        protocol,
      );
      const root = frameProject({}, { "big.txt": `${"word ".repeat(20)}\n`.repeat(300) });
      const result = await run(root, HEADER_REQUEST, { kind: "core" });
      expect(result).toMatchObject({ verdict: "VERIFIED + COMPLIANT", changedFiles: ["header.js"] });
      expect(model.of("coding")[4].text).toMatch(/exactly three entries[^]*characters left out/);
    },
  );

  it("tests the connection without showing the key", async () => {
    const model = await useModel({ coding: [...PINGS, { status: 401, text: MODEL_KEY }] }, protocol);
    const { settings } = appRouter.createCaller({ actor: "test", role: "admin" });
    const shown = [await settings.get(), await settings.testModel(), await settings.testModel()];
    expect(shown).toMatchObject([
      { model: { name: "scripted", endpoint: model.origin, local: true }, hasKey: true },
      { reached: true, keepsCalling: true },
      { reached: false },
    ]);
    expect(JSON.stringify(shown)).not.toContain(MODEL_KEY);
  });
});

describe("consent", () => {
  const FRAME = { id: "FRAME", revision: "1" };

  it("is needed, recorded and bound to one endpoint before licensed text leaves loopback", async () => {
    const model = await useModel({ prePass: [CITES_THE_HEADER] });
    // This spelling reaches the test's own server, and is not one that Onus takes for loopback.
    const endpoint = model.origin.replace("127.0.0.1", "0.0.0.0");
    vi.stubEnv("ONUS_MODEL_URL", endpoint);
    const root = frameProject();
    const submit = (more = {}) => submitRun({ ...submission(root), request: QUESTION, ...more });

    await expect(submit()).rejects.toThrow(`FRAME 1 is licensed, and its text would be sent to ${endpoint}`);
    expect(await finish(await submit({ useModel: false }))).toMatchObject({ model: null, state: "FINISHED" });
    await expect(giveConsent(FRAME, "https://other.example", "test")).rejects.toThrow("not at https://other.example");

    await giveConsent(FRAME, endpoint, "test");
    const queued = await submit();
    await withdrawConsent(FRAME, endpoint, "test");
    expect(await finish(queued)).toMatchObject({ state: "FAILED" });
    expect(model.sent).toEqual([]);

    await giveConsent(FRAME, endpoint, "test");
    const { record } = await finish(await submit());
    expect(record.model?.consents).toMatchObject([{ standard: FRAME, endpoint, actor: "test" }]);
    expect(model.sent).toHaveLength(1);

    await withdrawConsent(FRAME, endpoint, "test");
    await setLicence(FRAME, "PUBLIC", "test");
    expect(await finish(await submit())).toMatchObject({ prePass: { outcome: "ANSWERED" } });
    const kinds = (await readTrail(SITE_CHAIN)).entries.map(({ event }) => event.kind);
    expect(kinds.slice(-3)).toEqual(["consent.given", "consent.withdrawn", "licence.set"]);
  });
});

describe("the model's settings", () => {
  it.each([
    ["http://localhost:11434", "http://localhost:11434/v1"],
    [" http://127.0.0.1:8080/v1/ ", "http://127.0.0.1:8080/v1"],
    ["https://models.example/api/v1/chat/completions", "https://models.example/api/v1"],
  ])("reads the address %s", async (given, baseUrl) => {
    await useModel({}, "openai-compatible", { ONUS_MODEL_URL: given });
    expect(modelSettings()).toMatchObject({ baseUrl, identity: { local: !given.includes("example") } });
  });

  it.each([
    [{ ONUS_MODEL_URL: "" }, "ONUS_MODEL_URL must be"],
    [{ ONUS_MODEL_URL: "localhost:8080" }, "ONUS_MODEL_URL must be"],
    [{ ONUS_MODEL_URL: "http://me:pw@localhost" }, "no name or password"],
    [{ ONUS_MODEL_PROVIDER: "other" }, "one of openai-compatible, anthropic"],
  ])("names the fault in %j", async (env, message) => {
    await useModel({}, "openai-compatible", env);
    expect(modelSettings).toThrow(message);
  });
});
