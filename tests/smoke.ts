// Tries what differs from one Node to another, through the built command line. `.ci/nodes` runs it on several.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { createTRPCClient, httpLink } from "@trpc/client";
import type { AppRouter } from "@/server/api/routers/root";
import { PINGS, startModel } from "./support/model-server";
import { column, pdfOf } from "./support/pdf";
import { repository } from "./support/repository";
import { commandLine, fetched, scratch, step } from "./support/trial";

const TESTS = `import assert from "node:assert";
import { describe, it } from "node:test";
import { mayRetry } from "./send.mjs";
describe("sender", () => {
  describe('a "retry"', () => { it("is allowed\\ntwice", () => assert.equal(mayRetry(2), true)); });
  it("gives up", (t) => t.test("at three", () => assert.equal(mayRetry(3), false)));
});`;
/** The first is spelled as Node 24 and later report it. */
const BOUND = ['sender > a "retry" > is allowed\ntwice', "sender > gives up > at three"];

const { json, whileServing } = commandLine(resolve("bin/onus.mjs"), scratch);

async function addPdf(): Promise<string> {
  const heading = column(["1 Sending"], { y: 70, size: 14, font: "bold" });
  const pdf = pdfOf([[...heading, ...column(["A sender shall give up after its third try."])]]);
  const site = createServer((_, response) => response.end(pdf))
    .listen(0, "127.0.0.1")
    .unref();
  await once(site, "listening");
  const address = `http://127.0.0.1:${(site.address() as AddressInfo).port}/send.pdf`;
  await json("standard", "add", address, "--id", "SEND", "--revision", "1");
  const [{ label, modality }] = await json("standard", "provisions", "SEND", "--revision", "1");
  assert.equal(modality, "SHALL");
  return label;
}

async function verify(provision: string): Promise<string> {
  const command = "node --test --test-reporter=junit --test-reporter-destination=junit.xml send.test.mjs";
  const project = repository({
    "onus.json": JSON.stringify({
      standards: [{ id: "SEND", revision: "1" }],
      suites: { tests: { command, report: "junit.xml" } },
      normative_checks: [{ provisions: [provision], suite: "tests", tests: BOUND }],
      normative_counterexamples: [{ provision, file: "send.mjs", find: "< 3", replace: "< 4" }],
    }),
    "send.mjs": "export function mayRetry(tries) {\n  return tries < 3;\n}\n",
    "send.test.mjs": TESTS,
  });
  const { runId, verdict, constraints } = await json("verify", "--project", project);
  assert.equal(verdict, "COMPLIANT, NO CHANGE MADE");
  assert.equal(constraints[0].counterexamples[0].outcome, "CAUGHT");
  return runId;
}

console.log(`Node ${process.versions.node}`);
const provision = await step("a PDF, downloaded and read", addPdf);
const runId = await step("nested node tests, and a counterexample", () => verify(provision));
await step("the export verifies", async () => {
  await json("audit", "export", runId, "--out", "run.jsonl");
  assert.equal((await json("audit", "verify", "run.jsonl")).valid, true);
});

const model = await startModel("openai-compatible", { coding: PINGS });
Object.assign(process.env, model.env);
await step("a model takes two tool turns", async () => {
  const { state, detail } = (await json("doctor")).find(({ name }: { name: string }) => name === "model");
  assert.equal(state, "OK", detail);
});
await step("the dashboard shows a page, and reaches the model", () =>
  whileServing(async (url) => {
    model.restart({ coding: PINGS });
    assert.match(await fetched(`${url}/runs/${runId}`), /<main/);
    const api = createTRPCClient<AppRouter>({ links: [httpLink({ url: `${url}/api/trpc` })] });
    const connection = await api.settings.testModel.mutate();
    assert(connection.reached && connection.keepsCalling, JSON.stringify(connection));
  }),
);
model.stop();
