import { z } from "zod";
import { filesAwaitingReview, proposalOf } from "@/server/audit/proposal";
import type { Position } from "@/server/engine/verdict/position";
import { InputError } from "@/server/platform/errors";
import { CONFIG_FILE } from "@/server/projects/config/config";
import type { LoadedProject } from "@/server/projects/load-project";
import { recordCheckout } from "@/server/runs/gate/start-tree";
import type { RunDetail } from "@/server/runs/read-runs";
import { submitVerify, type Patch } from "@/server/runs/submit";
import { refKey } from "@/server/standards/provision-ref";
import { withScratchStore } from "@/server/workspace/tree-store";
import { howToReview, runForAgent } from "./agent-run";
import { counterexamplesArgument, treeWithClaims, suiteArgument, testsArgument, type Claim } from "./claims";
import type { LongTools } from "./long-tools";
import { provisionArgument, provisionNamed, standardArgument } from "./names";
import { outcomeOf } from "./outcomes";
import type { Session } from "./session";

const claimSchema = z.strictObject({
  provision: provisionArgument,
  standard: standardArgument,
  tests: testsArgument.optional(),
  suite: suiteArgument,
  decisive: z
    .boolean()
    .optional()
    .describe("True where a failure of these tests proves that the provision is violated"),
  counterexamples: counterexamplesArgument.optional(),
  not_applicable: z.string().trim().max(2000).optional().describe("Why it does not apply to this project"),
});

/** Those of earlier proposals too. An argument that is given again takes the place of the one before. */
function claimsWith(given: readonly z.infer<typeof claimSchema>[], session: Session, rules: LoadedProject): Claim[] {
  const claims = new Map<string, Claim>(session.proposed);
  for (const { provision: name, standard: id, ...claim } of given) {
    const provision = provisionNamed(rules, { provision: name, standard: id });
    claims.set(refKey(provision), { ...claims.get(refKey(provision)), ...claim, provision });
  }
  return [...claims.values()];
}

/** Undefined where the checkout has these entries already. */
function patchFor(claims: readonly Claim[], rules: LoadedProject): Promise<Patch | undefined> {
  return withScratchStore(rules.repository, async (store) => {
    const fingerprint = await recordCheckout(store);
    const bytes = await store.diff(fingerprint, await treeWithClaims(rules, { store, fingerprint }, claims));
    return bytes.length > 0 ? { kind: "patch", name: "proposal.patch", bytes } : undefined;
  });
}

/** The provisions that the agent has named, and any other that its edits would move. */
function positionsIn({ record }: RunDetail, claims: readonly Claim[]): Position[] {
  const final = record.epochs.at(-1);
  const named = new Set(claims.map(({ provision }) => refKey(provision)));
  const judged = new Map(final?.findings.map((each) => [refKey(each.provision), each]));
  return (proposalOf(final)?.constraints ?? []).filter((each) => {
    const before = judged.get(refKey(each));
    return named.has(refKey(each)) || before?.status !== each.status || before.strength !== each.strength;
  });
}

export function addSubmitProposal(long: LongTools, session: Session): void {
  long.add(
    {
      name: "submit_proposal",
      description:
        "Have your work executed and recorded for a person to review: the tests as you have edited them in the checkout, " +
        `and these entries for ${CONFIG_FILE}, which you need not edit. Entries of your earlier proposals are kept until a ` +
        "person has reviewed them, so give only what is new or changed. An empty list or reason withdraws one.",
      schema: z.strictObject({ provisions: z.array(claimSchema).max(500).default([]) }),
    },
    async (input, work) => {
      const { rules } = await session.footing();
      const claims = claimsWith(input.provisions, session, rules);
      const patch = await patchFor(claims, rules);
      for (const claim of claims) session.remember(claim, "not examined");
      const run = await runForAgent(session, work, (submission) => submitVerify({ ...submission, patch }));
      const final = run.record.epochs.at(-1);
      const files = final ? filesAwaitingReview(final) : [];
      const notes = run.record.report?.notes ?? [];
      if (files.length === 0)
        throw new InputError("There is nothing to propose: no test or rule differs from the start.");

      const positions = positionsIn(run, claims);
      const found = new Map(positions.map((each) => [refKey(each), each]));
      for (const claim of claims) {
        const { strength, status = "not examined" } = found.get(refKey(claim.provision)) ?? {};
        session.remember(claim, claim.not_applicable ? "NOT_APPLICABLE" : (strength ?? status), run.id);
      }
      const applicable = positions.filter(({ applicability }) => applicability !== "NOT_APPLICABLE");
      const [suspected, others] = [true, false].map((wanted) =>
        applicable.filter(({ isSuspected = false }) => isSuspected === wanted),
      );
      const isChallenged = ({ strength }: Position): number => Number(strength === "CHALLENGED");
      return {
        runId: run.id,
        suspectedViolations: suspected?.map((each) => outcomeOf({ ...each, nextStep: null })),
        provisions: others?.sort((a, b) => isChallenged(a) - isChallenged(b)).map(outcomeOf),
        notApplicable: claims.flatMap(({ provision, not_applicable }) => (not_applicable ? provision.label : [])),
        regressions: final?.regressions.map(outcomeOf),
        ...{ files, notes, review: howToReview(run) },
      };
    },
  );
}
