// Writes what this version stores to a new folder, for `stored.test.ts`. Run it when a format changes, and never
// edit an older folder. The data folder's path and the host's name end up in the files, so choose neutral ones:
//   ONUS_HOME=/srv/onus npx tsx tests/stored/make.ts tests/stored/5
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { createToken } from "@/server/accounts/tokens";
import { exportRun } from "@/server/audit/proof/export";
import { publicKeyPem } from "@/server/audit/proof/signing-key";
import { addNote, takeStance } from "@/server/audit/remarks";
import { homeFolder } from "@/server/platform/folders";
import { ownSnapshot, writeRun } from "@/server/boards/engine/snapshot";
import { makeCorrection } from "@/server/standards/corrections/store/make";
import { getProject } from "@/server/projects/projects";
import { database, embeddedTarget } from "@/server/platform/db/client";
import { takeSnapshot } from "@/server/platform/db/copy/snapshot";
import { createBoardExample } from "@/server/examples/board-example";
import { readExamples } from "@/server/examples/catalogue";
import { runExample } from "@/server/examples/run-example";
import { editProject } from "@/server/projects/edit-project";
import { runDiff, runSummary } from "@/server/runs/read-runs";
import { archiveRuns } from "@/server/runs/archive/archive-runs";
import { packStatement } from "@/server/audit/reports/statement/pack";
import { submitGate, submitVerify } from "@/server/runs/submit";
import { acceptEdits } from "@/server/runs/accept-edits";
import { applyRun } from "@/server/runs/apply";
import { queueOf } from "@/server/runs/proposals/read-proposal";
import { takeBack } from "@/server/standards/corrections/store/in-bulk";
import { saveCorrections } from "@/server/standards/corrections/store/in-project";
import { renameStandard } from "@/server/standards/store/manage";
import { loadStandard } from "@/server/standards/store/standards";
import { agentMaking, binds, demonstrate, TESTS, TWO_RULES, unbound } from "../support/demonstration";
import { LETS_126_IN, NODE_SUITE, SOUND, testFile } from "../support/pump";
import { newUser } from "../support/accounts";
import { claim, finish, patchOf, run, submission } from "../support/project";
import { storedFacts } from "./facts";

const [folder, actor] = [process.argv[2]!, "test"];
mkdirSync(folder);

const ids: string[] = [];
for (const { name, scenarios } of await readExamples()) {
  for (const { id: scenario } of scenarios)
    ids.push((await finish(await claim(await runExample({ name, scenario, actor })))).runId);
}
// A gate on a new deviation and a removed counterexample.
const gauge = (await runSummary(ids[0]!)).project;
const deviation = { provision: "Rule 5.1-1", reason: "No checksum yet.", ticket: "TIDE-7", until: "2099-12-31" };
await editProject({ projectId: gauge.id, edit: { action: "deviation", entry: deviation }, actor });
await editProject({
  projectId: gauge.id,
  edit: { action: "remove", list: "normative_counterexamples", index: 1 },
  actor,
});
await finish(await submitGate({ ...submission(gauge.folder), base: "HEAD", approvedBy: actor }));
copyFileSync(join(gauge.folder, "onus.json"), join(folder, "onus.trials.json"));

// A demonstration on a standard of two files, with part of its proposal accepted. Then a correction, and a new name.
process.env.TEST_SCRATCH = homeFolder();
const DUO = { id: "DUO", revision: "1" };
const duo = unbound(
  { standards: [{ ...DUO, path: "standard" }], suites: { tests: { ...NODE_SUITE, annotations: true } } },
  { "standard/1.md": TWO_RULES, "standard/2.md": "## Annex A (informative) Advice\n\nA pump shall be blue.\n" },
);
const waiver = { provision: "Rule 2-1", applicability: "NOT_APPLICABLE", reason: "It has no log." };
const { coder } = agentMaking(
  { files: { [TESTS]: testFile({ limit: SOUND }) }, entries: { ...binds("limit"), normative_applicability: [waiver] } },
  { entries: { normative_counterexamples: [LETS_126_IN] } },
);
const { runId: proposing } = await demonstrate(duo, { coder });
const rejected = (await queueOf(proposing)).items.filter(({ waivers }) => waivers.length > 0).map(({ id }) => id);
const accepted = await finish(await acceptEdits({ ...submission(duo), id: proposing, rejected, reason: "Read." }));
await applyRun(accepted.runId, actor);
const aside = (await loadStandard(DUO)).document.provisions.filter(({ setAside }) => setAside);
await takeBack(DUO, { provisions: aside.map(({ instanceId }) => instanceId), reason: "It binds us." }, actor);
await saveCorrections((await runSummary(proposing)).project.id, DUO, actor);
for (const name of ["onus.json", "onus.corrections.json"])
  copyFileSync(join(duo, name), join(folder, name.replace("onus.json", "onus.demonstrated.json")));
await renameStandard(DUO, { id: "PAIR" }, actor);

// Its export has a blanked diff.
const soundFix = ids[3];
const station = (await runSummary(soundFix)).project;
const secret = `--- /dev/null\n+++ token.txt\n@@ -0,0 +1 @@\n+ghp_${"0".repeat(36)}\n`;
const patch = `${await runDiff(soundFix)}${secret}`;
const { runId } = await run(station.folder, (await runSummary(soundFix)).order.request, patchOf(patch));
await addNote({ runId, actor, text: "The limit is the standard's own." });
await takeStance({ runId, actor, text: "Signed off.", objects: false });
await writeFile(join(folder, "export.jsonl"), await exportRun(runId));
writeFileSync(join(folder, "onus.pub"), publicKeyPem());

// A statement, an old commit that is judged, and the runs that can be archived.
const { zip } = await packStatement({ projectId: station.id, actor });
writeFileSync(join(folder, "statement.zip"), zip);
await finish(await submitVerify({ ...submission(station.folder), at: "HEAD" }));
for await (const each of archiveRuns({ days: 0, folder: join(homeFolder(), "archive"), actor })) void each;

const { projectId, mission } = await createBoardExample(actor);
const { path } = await getProject(projectId);
const entry = { section: "6", applicability: "NOT_APPLICABLE", reason: "The station never receives." } as const;
await editProject({ projectId, edit: { action: "declare", entry }, actor });
await writeRun(path, mission, "stored", { issuedStep: "accept", completedSteps: ["review"], blockedReason: null });
copyFileSync(join(path, ownSnapshot(mission)), join(folder, "snapshot.json"));
copyFileSync(join(path, "onus.json"), join(folder, "onus.json"));

await runExample({ name: "weather-station", scenario: "sound-fix", actor });
const added = { section: "7.1", text: "A reading shall name its unit.", modality: "SHALL", reason: "Agreed." } as const;
await makeCorrection({ id: "TERN", revision: "1" }, { action: "add", ...added }, actor);
const { email } = await newUser("admin", "admin");
await createToken({ email, name: "CI" }, actor);

writeFileSync(join(folder, "facts.json"), `${JSON.stringify(await storedFacts(), null, 2)}\n`);
await takeSnapshot(embeddedTarget(), join(homeFolder(), "copy.db"));
writeFileSync(join(folder, "onus.db.gz"), gzipSync(readFileSync(join(homeFolder(), "copy.db")), { level: 9 }));
await (await database()).$disconnect();
