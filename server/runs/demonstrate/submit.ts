import { z } from "zod";
import { DEFAULT_BUDGET, type Budget, type DemonstrationOrder } from "@/server/audit/demonstration-events";
import type { Order } from "@/server/audit/events";
import type { BriefedCoder } from "@/server/coding/coder";
import { InputError } from "@/server/platform/errors";
import { modelSettings } from "@/server/platform/model/settings";
import { loadProjectToJudge } from "@/server/projects/load-project";
import { openRepository } from "@/server/projects/projects";
import { refuseImported } from "../import/refuse-imported";
import { accessModel } from "../model-access";
import { runOutline } from "../read-runs";
import { checkCoder, enqueue, sectionNamed, type Submission } from "../submit";
import { understandDemonstration } from "../understand";

const MOST = { batch: 50, minutes: 1440, tokens: 1_000_000_000 };

function amount(name: keyof Budget): z.ZodOptional<z.ZodCoercedNumber> {
  const error = `must be a ${name === "minutes" ? "" : "whole "}number above 0, and ${MOST[name]} at most`;
  const number = z.coerce.number({ error }).positive(error).max(MOST[name], error);
  return (name === "minutes" ? number : number.int(error)).optional();
}

export const budgetWishSchema = z.object({
  batch: amount("batch"),
  minutes: amount("minutes"),
  tokens: amount("tokens"),
});

interface Wish extends Submission, Partial<Budget> {
  coder: BriefedCoder;
  standardId?: string;
  section?: string;
  resumes?: DemonstrationOrder["resumes"];
}

/** Returns the run's id. */
export async function submitDemonstration({ coder, resumes, ...wish }: Wish): Promise<string> {
  await openRepository(wish.project);
  await checkCoder(coder);
  const model = coder.kind === "core";
  if (model && !modelSettings())
    throw new InputError(
      "The built-in coder needs a model (ONUS_MODEL and ONUS_MODEL_URL). Or name an agent, with --agent CMD.",
    );
  if (!model && wish.tokens !== undefined)
    throw new InputError("Onus cannot count an external agent's tokens. Limit its time, with --minutes.");
  const project = await loadProjectToJudge(wish.project, wish.actor);
  const section = sectionNamed(wish.section);
  const understanding = understandDemonstration({ standardId: wish.standardId ?? null, section }, project);
  const standard = understanding.inquiries[0]?.standard;
  if (!standard) throw new Error("A demonstration has no standard.");
  const { batch = DEFAULT_BUDGET.batch, minutes = DEFAULT_BUDGET.minutes, tokens = DEFAULT_BUDGET.tokens } = wish;
  const order: Order = {
    request: `Demonstrate ${section === null ? "" : `section ${section} of `}${standard.name}.`,
    ...{ coder, model, verify: null },
    demonstrate: { standardId: standard.id, section, batch, minutes, tokens, ...(resumes && { resumes }) },
  };
  await accessModel(order, project, understanding);
  return enqueue(wish, order);
}

/** Goes on from a run's last draft, with a fresh budget. By default, that run's coder and budget are used again. */
export async function resumeDemonstration(
  id: string,
  wish: Omit<Wish, "project" | "coder"> & { coder?: BriefedCoder },
): Promise<string> {
  const run = await runOutline(id);
  refuseImported(run, "resumed");
  const { plan, project, record, appliedAt } = run;
  if (plan.kind !== "demonstrate") throw new InputError(`Run ${id} is not a demonstration.`);
  if (!record.closing) throw new InputError(`Run ${id} has not ended.`, "CONFLICT");
  const { coder = plan.coder, batch = plan.batch, minutes = plan.minutes } = wish;
  const tokens = wish.tokens ?? (coder.kind === "core" ? plan.tokens : undefined);
  const digest = record.demonstration?.digest;
  const resumes = appliedAt ? undefined : digest ? { runId: id, digest } : plan.resumes;
  const scope = { standardId: plan.standardId, section: plan.section ?? undefined };
  return submitDemonstration({ ...wish, ...scope, project, coder, batch, minutes, tokens, resumes });
}
