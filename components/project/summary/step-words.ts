import { links } from "@/components/links";
import { entryListLink } from "@/components/project/entries/entry-lists";
import { plural } from "@/server/platform/words";
import type { RowsStep, Step } from "@/server/projects/matrix/next-steps";

export interface StepWords {
  title: string;
  why: string;
  /** Where it is done, for a step that is not done on the Summary. */
  way?: { label: string; href: string };
}

function rowsWords(projectId: string, { kind, standardId: standard, count, first }: RowsStep): StepWords {
  const some = (noun: string): string => (count === 1 ? first.label : `${plural(count, noun)} of ${standard}`);
  // With the matrix's filters, Next on the provision's screen goes to the others.
  const openFirst = (filter: Record<string, string> = {}): StepWords["way"] => ({
    label: `Open ${first.label}`,
    href: links.projectProvision(projectId, { provision: first.name, standard, status: first.standing, ...filter }),
  });
  switch (kind) {
    case "MEND_VIOLATIONS":
      return {
        title: `Mend ${plural(count, "violation")}`,
        why: `The code violates ${some("provision")}. Mend the code, or record a deviation for what has to wait.`,
        way: openFirst(),
      };
    case "SETTLE_EVIDENCE":
      return {
        title: `Settle ${plural(count, "unclear finding")}`,
        why: `The findings on ${some("provision")} conflict or are ambiguous. Each says what would settle it.`,
        way: openFirst(),
      };
    case "END_DEVIATIONS":
      return {
        title: `End ${plural(count, "expired deviation")}`,
        why: `The last day has passed for ${some("provision")}. Meet each, or set a later day. An expired deviation from a requirement fails every gate.`,
        way: openFirst(),
      };
    case "MEND_TESTS":
      return {
        title: `Mend the tests of ${plural(count, "requirement")}`,
        why: `What is bound to ${some("requirement")} shows nothing yet: it gave no clear result, or it passed on broken source.`,
        way: openFirst({ force: "SHALL", evidence: "bound" }),
      };
    case "LIST_TESTS":
      return {
        title: "List your tests",
        why: `No test is bound to ${some("applicable requirement")}. Run your suite once, and Onus offers the likeliest tests for each.`,
        way: { label: "List the tests", href: links.tests(projectId, { standard, provision: first.name }) },
      };
    case "BIND_TESTS":
      return {
        title: `Bind tests to ${plural(count, "requirement")}`,
        why: `No test is bound to ${some("applicable requirement")}. Choose among your tests, or have an agent propose some.`,
        way: openFirst({ force: "SHALL", evidence: "none" }),
      };
    case "DECLARE":
      return {
        title: "Say what applies",
        why: `Nothing says whether the code must meet ${some("requirement")}. Tick whole sections in the matrix, and declare them at once.`,
        way: {
          label: "Declare in the matrix",
          href: links.matrix(projectId, { standard, status: "UNDECLARED", force: first.modality }),
        },
      };
    case "CHALLENGE":
      return {
        title: `Write counterexamples for ${plural(count, "requirement")}`,
        why: `Nothing shows that the tests would notice a small break of ${some("requirement")}. Write one, or have an agent propose them.`,
        way: {
          label: "Write a counterexample",
          href: links.counterexample(projectId, { provision: first.name, standard }),
        },
      };
  }
}

export function wordsOf(projectId: string, step: Step): StepWords {
  const settings = { label: "Open the settings", href: links.projectSettings(projectId) };
  switch (step.kind) {
    case "MEND_FAULT":
      return { title: "Mend what Onus cannot read", why: step.message, way: settings };
    case "AWAIT_READING":
      return { title: "Wait for the standard to be read", why: step.message };
    case "BIND_STANDARD":
      return { title: "Bind a standard", why: "Choose or upload the standard that this code must meet." };
    case "MEND_ENTRIES":
      return {
        title: `Mend ${plural(step.count, "entry that binds", "entries that bind")} nothing`,
        why: step.first.message,
        way: { ...settings, href: entryListLink(projectId, step.first.kind) },
      };
    case "VERIFY":
      return {
        title: "Verify the project",
        why: `No run has judged ${plural(step.count, "provision")} on the files and settings as they are now.`,
      };
    case "AWAIT_RUN":
      return {
        title: "Wait for the verification",
        why: "Its findings show here when it ends.",
        way: { label: "Follow the run", href: links.run(step.runId) },
      };
    case "REVIEW_PROPOSAL":
      return {
        title: "Review a proposal",
        why: "A run has proposed tests or rules. They count once a person accepts them.",
        way: { label: "Review the proposal", href: links.proposal(step.runId) },
      };
    case "SETTLE_KEYWORDS":
      return {
        title: `Settle ${plural(step.count, "stray keyword")}`,
        why: `${step.standard.id} has normative words that no provision holds. Make a provision of each, or dismiss it.`,
        way: { label: "Open the extraction report", href: links.standard(step.standard, { tab: "report" }) },
      };
    case "TURN_ON_GATE":
      return {
        title: "Turn on the gate",
        why: "It fails a pull request that makes a requirement worse, and old debt blocks nothing. In the project's folder, run the command for your service.",
      };
    case "DONE":
      return {
        title: "Nothing is left to do",
        why: [
          step.satisfied + step.deviated === 0
            ? "No requirement applies."
            : `${plural(step.satisfied, "requirement is", "requirements are")} satisfied.`,
          step.deviated > 0 ? `${plural(step.deviated, "is", "are")} not met, under a deviation.` : "",
          "Verify again when the code changes.",
        ].join(" "),
      };
    default:
      return rowsWords(projectId, step);
  }
}
