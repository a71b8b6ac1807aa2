import { expect, it, vi } from "vitest";
import { loadProject, loadProjectToJudge } from "@/server/projects/load-project";
import { newProject } from "@/server/projects/project";
import { cancelIngest, ingestInBackground, ingestStandard, runningIngests } from "@/server/standards/store/ingests";
import { listStandards } from "@/server/standards/store/standards";
import { repository } from "../support/repository";

const rules = (count: number) =>
  `# Long\n\n## 1 All\n\n${Array.from({ length: count }, (_, at) => `Rule 1-${at + 1}: Port ${at} shall be flushed on reset.\n\n`).join("")}`;
const job = (id: string, text: string) => ({
  id,
  revision: "1",
  fileName: "long.md",
  bytes: Buffer.from(text),
  actor: "test",
});

it("reads a bound file in a child, which can be cancelled and leaves nothing", async () => {
  ingestInBackground();
  const ref = { id: "LONG", revision: "1" };
  const root = repository({
    "onus.json": JSON.stringify({ standards: [{ ...ref, path: "long.md" }] }),
    "long.md": rules(1000),
  });
  expect((await loadProject(newProject(root), "test", { patienceMs: 0 })).unavailable).toMatchObject([
    { reading: true },
  ]);
  expect(runningIngests()).toMatchObject([ref]);

  await cancelIngest(ref);
  expect((await loadProject(newProject(root), "test")).unavailable).toMatchObject([
    { message: "Reading long.md was cancelled." },
  ]);
  expect([runningIngests(), await listStandards(ref)]).toEqual([[], []]);
  expect((await loadProjectToJudge(newProject(root), "test")).standards[0]!.document.provisions).toHaveLength(1000);
});

it("passes on the child's refusal", async () => {
  ingestInBackground();
  await expect(ingestStandard(job("PROSE", "Plain words.\n\n".repeat(3000)))).rejects.toThrow(
    /no normative provisions/,
  );
});

it("names the memory limit, and stores nothing", async () => {
  vi.spyOn(console, "error").mockImplementation(() => undefined);
  ingestInBackground(32);
  await expect(ingestStandard(job("HUGE", rules(100_000)))).rejects.toThrow(/limit of 32 MB of memory/);
  expect(await listStandards({ id: "HUGE", revision: "1" })).toEqual([]);
});
