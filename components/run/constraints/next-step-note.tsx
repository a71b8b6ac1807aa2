import type { ReactNode } from "react";
import { links } from "@/components/links";
import { ButtonLink } from "@/components/ui/button";
import type { Finding, NextStep } from "@/server/engine/verdict/judgement";
import type { RunDetail } from "@/server/runs/read-runs";
import { refKey, type ProvisionRef } from "@/server/standards/provision-ref";

interface Way {
  label: string;
  href: (run: RunDetail, provision: ProvisionRef) => string;
}

function form(label: string, link: typeof links.declare): Way {
  return { label, href: ({ project }, provision) => link(project.id, provision.label, provision.standard.id) };
}

const BIND_CHECK = form("Bind a check", links.check);
const PICK_TESTS = form("Pick tests", (id, provision, standard) =>
  links.projectProvision(id, { provision: provision ?? "", standard }),
);
const WRITE_COUNTEREXAMPLE: Way = {
  label: "Write a counterexample",
  href: ({ project }, { instanceId, standard }) =>
    links.counterexample(project.id, { provision: instanceId, standard: standard.id }),
};
const OPEN_PROJECT: Way = {
  label: "Open the project's checks",
  href: ({ project }) => links.projectSettings(project.id, { part: "checks" }),
};

const WAYS: Record<NextStep["action"], Way[]> = {
  DECLARE: [form("Declare applicability", links.declare)],
  BIND_CHECK: [PICK_TESTS, BIND_CHECK],
  BIND_SYMBOL: [form("Bind a symbol", links.symbol), PICK_TESTS, BIND_CHECK],
  MEND_CHECK: [OPEN_PROJECT],
  ADD_COUNTEREXAMPLE: [WRITE_COUNTEREXAMPLE],
  STRENGTHEN_TEST: [PICK_TESTS, WRITE_COUNTEREXAMPLE],
  RECONCILE: [OPEN_PROJECT],
  END_DEVIATION: [form("Open the deviation", links.deviation)],
  REVIEW_INPUTS: [{ label: "Review the proposal", href: ({ id }) => links.proposal(id) }],
  DISAMBIGUATE: [
    {
      label: "Name this record",
      href: ({ project, id }, provision) => links.editRequest(project.id, id, provision),
    },
  ],
};

/** With a counterexample that survived, the way is to try that one again, and not to write another. */
function waysFor({ record }: RunDetail, { action }: NextStep, provision: ProvisionRef): Way[] {
  const survivor = record.epochs
    .at(-1)
    ?.counterexamples.find((each) => each.outcome === "SURVIVED" && refKey(each.provision) === refKey(provision));
  if (action !== "STRENGTHEN_TEST" || !survivor) return WAYS[action];
  const at = { provision: provision.instanceId, standard: provision.standard.id, index: survivor.index };
  return [
    PICK_TESTS,
    { label: "Open the counterexample", href: ({ project }) => links.counterexample(project.id, at) },
  ];
}

/** What would settle an undecided constraint, with the way there. */
export function NextStepNote({
  run,
  finding: { nextStep, provision },
}: {
  run: RunDetail;
  finding: Finding;
}): ReactNode {
  if (!nextStep) return null;
  return (
    <div className="flex flex-wrap items-center gap-2 rounded-md bg-subtle px-3 py-2">
      <p className="min-w-0 flex-1 basis-80 wrap-anywhere">
        <span className="font-medium">Next step.</span> {nextStep.text}
      </p>
      <div className="flex flex-wrap gap-2">
        {waysFor(run, nextStep, provision).map(({ label, href }) => (
          <ButtonLink key={label} size="sm" href={href(run, provision)}>
            {label}
          </ButtonLink>
        ))}
      </div>
    </div>
  );
}
