import type { Settled } from "@/server/audit/demonstration-events";
import { loadArtifact } from "@/server/platform/db/artifacts";
import { sha256 } from "@/server/platform/digest";
import { caught, InputError } from "@/server/platform/errors";
import type { ConfigFile } from "@/server/projects/config/config-file";
import { parseConfig } from "@/server/projects/config/parse-config";
import { resolveBindings } from "@/server/projects/config/resolve-bindings";
import type { Standard } from "@/server/standards/standard";
import type { Run } from "../stages/begin";
import type { Prepared } from "../stages/prepare";
import { draftSchema, settingsWith, type Case, type Draft } from "./draft";
import { authorsEntries, challengersEntries, newSuites } from "./take-entries";
import { withSettings } from "./trees";

export async function loadDraft(digest: string): Promise<Draft> {
  return draftSchema.parse(JSON.parse((await loadArtifact(digest)).toString()));
}

/** A demonstration under way: the tests and the entries so far, and the way to store them. */
export class Workbench {
  /** The source with the author's tests, and the project's own `onus.json`. */
  tests: string;
  suites: Draft["suites"] = {};
  cases: Case[] = [];
  private readonly told = new Map<Case, string>();

  constructor(
    readonly run: Run,
    readonly prepared: Prepared,
    readonly standard: Standard,
    private readonly file: ConfigFile,
  ) {
    this.tests = prepared.first.fingerprint;
  }

  async resume({ runId, digest }: { runId: string; digest: string }): Promise<void> {
    const { testsDigest, suites, cases } = await loadDraft(digest);
    const patch = await loadArtifact(testsDigest);
    const refuse = caught(InputError, ({ message }): never => {
      throw new InputError(
        `The tests of run ${runId} no longer fit the checkout, so start a new demonstration. ${message}`,
      );
    });
    if (patch.length > 0) this.tests = await this.prepared.copy.takePatch(patch).catch(refuse);
    // The project may have gained some of the entries meanwhile.
    const { config, bindings: given } = this.prepared.project;
    [this.suites, this.cases] = [newSuites(config, { suites }), cases];
    const left = resolveBindings(parseConfig(settingsWith(this.file.source, this)), [this.standard]);
    for (const each of cases)
      Object.assign(each, authorsEntries(each, { given, left }), {
        counterexamples: challengersEntries(each, { given, left }),
      });
  }

  get settled(): Settled[] {
    return settledAmong(this.cases);
  }

  /** `onus.json` with the entries of these cases. */
  settings(cases: Case[] = this.cases): string {
    return `${this.file.hasBom ? "\uFEFF" : ""}${settingsWith(this.file.source, { suites: this.suites, cases })}`;
  }

  tree(cases: Case[] = this.cases): Promise<string> {
    return withSettings(this.prepared, this.tests, this.settings(cases));
  }

  /** Stores the draft, even for a run that has just been cancelled. */
  async save(): Promise<void> {
    const { snapshot, first } = this.prepared;
    const patch = await snapshot.store.diff(first.fingerprint, this.tests);
    const draft: Draft = { testsDigest: sha256(patch), suites: this.suites, cases: this.cases };
    const stored = Buffer.from(JSON.stringify(draft));
    const stateOf = ({ attainment, remark }: Case): string => `${attainment} ${remark}`;
    const news = this.cases.filter((each) => this.told.get(each) !== stateOf(each));
    for (const each of news) this.told.set(each, stateOf(each));
    await this.run.log.recordEvenIfStopped(
      [{ kind: "draft.saved", digest: sha256(stored), total: this.cases.length, settled: settledAmong(news) }],
      [patch, stored],
    );
  }
}

function settledAmong(cases: readonly Case[]): Settled[] {
  return cases.flatMap(({ provision, attainment, remark }) => (attainment ? { provision, attainment, remark } : []));
}
