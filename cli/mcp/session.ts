import type { Start } from "@/server/audit/start";
import { localActor } from "@/server/audit/trail";
import { caught, InputError, messageOf } from "@/server/platform/errors";
import { withTempFolder } from "@/server/platform/remove-folder";
import { loadProjectToJudge, type LoadedProject } from "@/server/projects/load-project";
import type { Project } from "@/server/projects/project";
import { projectAt } from "@/server/projects/projects";
import { snapshotOf } from "@/server/projects/snapshot";
import { acceptedRuns, advanceStart } from "@/server/runs/gate/advance-start";
import { loadProjectAt } from "@/server/runs/gate/base-project";
import { takeStart } from "@/server/runs/gate/start-tree";
import { refKey } from "@/server/standards/provision-ref";
import type { SourceSnapshot } from "@/server/workspace/source-snapshot";
import { fingerprintProject } from "@/server/workspace/tree-store";
import type { Claim } from "./claims";
import type { Work } from "./long-tools";

/** The tree that the agent is held to, and the rules in it. */
export interface Footing {
  start: Start;
  rules: LoadedProject;
}

/** What the agent has proposed for one provision, and what became of it. */
export interface Proposed extends Claim {
  /** The runs that held these entries. */
  runIds: string[];
  outcome: string;
}

function unusable(error: unknown): never {
  throw new InputError(
    `The project could not be read when this server started, so restart it once this is mended: ${messageOf(error)}`,
  );
}

/** One server's view of its project. Nothing that the agent writes to the checkout changes it. */
export class Session {
  readonly actor = `an agent of ${localActor()}`;
  /** By `refKey`. They go into each proposal until a person has settled them. */
  readonly proposed = new Map<string, Proposed>();
  /** By `refKey`, the tests that were last tried. */
  readonly tried = new Map<string, Claim>();
  private readonly since = new Date();
  private readonly settledRuns = new Set<string>();
  private readonly project: Promise<Project>;
  private latest: Promise<Footing>;
  /** Resolves once the agent may edit. The standards can take much longer to read. */
  readonly started: Promise<unknown>;

  constructor(private readonly folder: string) {
    this.project = projectAt(folder);
    const taken = this.project.then(async (project) => ({ project, start: await takeStart(project) }));
    this.started = taken.catch(() => null);
    this.latest = taken
      .then(async ({ project, start }) => ({ start, rules: await loadProjectAt(project, this.actor, { start }) }))
      .catch(unusable);
    this.latest.catch(() => null);
  }

  /** It moves on only with what a person has accepted. */
  footing(): Promise<Footing> {
    // Should that fail, the accepted edits still count as the agent's own, which is safe.
    return (this.latest = this.latest.then((footing) => this.withAccepted(footing).catch(() => footing)));
  }

  private async withAccepted({ start, rules }: Footing): Promise<Footing> {
    const runs = await acceptedRuns(rules, this.since, this.settledRuns);
    if (runs.length === 0) return { start, rules };
    for (const run of runs) start = await advanceStart(start, run).catch(caught(InputError, () => start));
    const footing = { start, rules: await loadProjectAt(rules, this.actor, { start }) };
    const reviewed = new Set(runs.flatMap(({ order }) => order.accepted ?? []).map(({ runId }) => runId));
    for (const [key, { runIds }] of this.proposed) if (runIds.some((id) => reviewed.has(id))) this.proposed.delete(key);
    for (const { id } of runs) this.settledRuns.add(id);
    return footing;
  }

  /** `runId` is left out until the run has ended, so that a proposal made meanwhile has these entries too. */
  remember(claim: Claim, outcome: string, runId?: string): void {
    const key = refKey(claim.provision);
    const before = this.proposed.get(key);
    const runIds = [...(before?.runIds ?? []), ...(runId ? [runId] : [])];
    this.proposed.set(key, { ...(runId && before ? before : claim), outcome, runIds });
  }

  /** For reading the standards, which decides nothing. So a checkout that has been mended since the start will do. */
  library(): Promise<LoadedProject> {
    return this.footing().then(
      ({ rules }) => rules,
      async () => loadProjectToJudge(await projectAt(this.folder), this.actor),
    );
  }

  /** It does not wait for the standards, so that a slow call's clock starts at once. */
  async fingerprint(): Promise<string> {
    return fingerprintProject((await this.project).repository);
  }

  /** The checkout as it is now. The sandbox and the dependencies are the start's, whatever `onus.json` asks for since. */
  async withSnapshot<T>(work: Work, use: (snapshot: SourceSnapshot) => Promise<T>): Promise<T> {
    const { rules } = await this.footing();
    work.step = "Copying the source";
    return withTempFolder("onus-try-", async (folder) =>
      use(await snapshotOf(rules, rules.config, { folder, signal: work.signal })),
    );
  }
}
