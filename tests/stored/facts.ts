import { listTokens } from "@/server/accounts/tokens";
import { listUsers } from "@/server/accounts/users";
import { SITE_CHAIN } from "@/server/audit/chain";
import { readRemarks } from "@/server/audit/remarks";
import { readTrail } from "@/server/audit/trail";
import { sha256 } from "@/server/platform/digest";
import { listProjects } from "@/server/projects/projects";
import { listRuns, runDetail, runDiff } from "@/server/runs/read-runs";
import { resultOf } from "@/server/runs/result";
import { listStandards, loadStandard } from "@/server/standards/store/standards";

async function factsOfRun({ id }: { id: string }) {
  const detail = await runDetail(id);
  const { state, verdict, constraints, changedFiles } = resultOf(detail);
  return {
    id,
    state,
    verdict,
    events: detail.chain.length,
    intact: detail.chain.intact,
    constraints: constraints.map(({ label, status }) => `${label} ${status}`).join("; "),
    diff: changedFiles.length > 0 ? sha256(await runDiff(id)) : null,
    remarks: (await readRemarks(id)).moments.length,
  };
}

/** What a user would find in the database, read as the screens read it. */
export async function storedFacts() {
  const standards = await Promise.all((await listStandards()).map(loadStandard));
  const { entries, chain } = await readTrail(SITE_CHAIN);
  return {
    runs: await Promise.all((await listRuns({ limit: 100 })).runs.map(factsOfRun)),
    projects: (await listProjects()).map(({ name }) => name).sort(),
    provisions: standards.map(({ document }) => document.provisions.map(({ label }) => label).join("; ")),
    site: { intact: chain.intact, kinds: entries.map(({ event }) => event.kind).join(" ") },
    users: (await listUsers()).map(({ email, role }) => `${email} ${role}`),
    tokens: (await listTokens()).map(({ name }) => name),
  };
}
