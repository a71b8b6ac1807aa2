import { CircleCheck, CircleMinus, CircleX, TriangleAlert } from "lucide-react";
import { answerTerm, envelopeTerm, stepTerm } from "@/components/board/terms";
import type { Term } from "@/components/ui/vocabulary";
import type { Topology } from "@/server/boards/engine/lanes";
import type { MissionView } from "@/server/boards/engine/missions";
import type { ClauseId, Finding } from "@/server/boards/lab/clauses";
import type { LabRepository } from "@/server/boards/lab/lab";
import type { SpecKittyAnswer } from "@/server/boards/lab/spec-kitty";
import { plural } from "@/server/platform/words";

interface Entry {
  term: Term;
  reason: string;
}

export interface Cell extends Entry {
  topology: Topology;
  /** It is not what the first topology has. */
  differs: boolean;
}

export interface Row {
  id: string;
  name: string;
  hint: string;
  /** What the row asks. */
  meaning: string;
  cells: Cell[];
}

const CLAUSES: [id: ClauseId, hint: string, meaning: string][] = [
  ["CT-1", "Both modes agree", "When a package can be worked on, query and advance name the same step and package."],
  ["CT-2", "Re-dispatch", "A package that is rejected while the run is at review is handed out to be implemented."],
  ["CT-3", "Coord dispatch", "A package that is ready in the coordination worktree's log is handed out."],
  ["CT-4", "Honest block", "With nothing to hand out, advance is blocked and gives a command to recover with."],
  ["CT-5", "Fails closed", "With the coordination worktree missing, advance is blocked and names it."],
  ["CT-6", "No state written", "Handing a package out again leaves the run's files as they were."],
  ["CT-7", "One authority", "Advance hands out only what the authority, the one function that reads the board, gave."],
];

const RESULTS: Record<Finding["result"], Term> = {
  holds: { word: "Holds", tone: "good", icon: CircleCheck },
  fails: { word: "Fails", tone: "bad", icon: CircleX },
  does_not_apply: { word: "Does not apply", tone: "neutral", icon: CircleMinus },
};

function queryEntry({ query, answer, fault, issuedStep }: MissionView): Entry {
  const planning = answer?.step === null ? ` The run has issued ${issuedStep ?? "nothing"}.` : "";
  const reason = answer ? `${answer.because}${planning} The rule is \`${answer.rule}\`.` : (fault?.message ?? "");
  return { term: envelopeTerm(query), reason };
}

function advanceEntry({ query, advance, advanceWrites, issuedStep, answer, fault }: MissionView): Entry {
  const term = envelopeTerm(advance);
  if (advance.kind === "blocked") {
    const recovery = advance.next_command ? ` It gives the contract's command, \`${advance.next_command}\`.` : "";
    return { term, reason: `${fault?.message ?? answer?.because} Advance exits 1.${recovery}` };
  }
  const run = issuedStep ? `The run has issued ${issuedStep}.` : "There is no run.";
  const same = term.word === envelopeTerm(query).word;
  const outcome = same ? "Advance says what query says" : `Advance reports a success, and so goes on to ${term.word}`;
  return {
    term,
    reason: `${run} ${outcome}. It would ${advanceWrites ? "store the run's new step" : "write nothing"}.`,
  };
}

function primaryEntry(view: MissionView): Entry {
  const { primary } = view;
  const { word, ...look } = answerTerm(primary ?? view);
  const term = { ...look, word: word.replace(/:.*/, "") };
  if (!primary) return { term, reason: "The primary checkout holds the log that counts." };
  const outcome = primary.differs ? "Its reader would be misled." : "This time it gives the same answer.";
  return { term, reason: `This copy does not count. Here it is one move behind for each package. ${outcome}` };
}

/** Answers that come of how these repositories are made, and not of the board. */
function excuseFor(state: string, issuedStep: string | null): string {
  if (state === "analyze") return " Spec Kitty 4 wants an analysis report before implement, and there is none here.";
  return state === "not_started" && issuedStep
    ? " The run is stored as Spec Kitty 4 has it, which 3 does not find."
    : "";
}

function specKittyEntry({ state, wpId, note }: SpecKittyAnswer, { query, issuedStep }: MissionView): Entry {
  if (!state) return { term: { word: "no answer", tone: "bad", icon: TriangleAlert }, reason: note ?? "" };
  const comparison = `Onus's query says ${envelopeTerm(query).word}.${excuseFor(state, issuedStep)}`;
  return { term: stepTerm(state, wpId), reason: note ? `Its reason is “${note}”. ${comparison}` : comparison };
}

/** The comparison: each row has a cell for each topology. */
export function rowsOf(repositories: LabRepository[], specKitty: SpecKittyAnswer[] = []): Row[] {
  const cells = (entryOf: (repository: LabRepository) => Entry | undefined): Cell[] =>
    repositories
      .flatMap((repository) => {
        const entry = entryOf(repository);
        return entry ? { ...entry, topology: repository.topology } : [];
      })
      .map((cell, _, [first]) => ({ ...cell, differs: cell.term.word !== first?.term.word }));
  const departs = repositories.some(({ topology, view: { query } }) =>
    specKitty.some(
      (its) => its.topology === topology && (its.state !== query.mission_state || its.wpId !== query.wp_id),
    ),
  );
  const rows: Row[] = [
    {
      id: "query",
      name: "Query",
      hint: "What is next?",
      meaning: "What `onus next` answers.",
      cells: cells(({ view }) => queryEntry(view)),
    },
    {
      id: "advance",
      name: "Advance",
      hint: "Give me the next",
      meaning: "What `onus next --result success` would answer.",
      cells: cells(({ view }) => advanceEntry(view)),
    },
    {
      id: "spec-kitty",
      name: "Spec Kitty",
      hint: departs ? "Unlike Onus" : "Its query",
      meaning: "What `spec-kitty next` answered, in repositories of its own.",
      cells: cells(({ topology, view }) => {
        const answer = specKitty.find((each) => each.topology === topology);
        return answer && specKittyEntry(answer, view);
      }),
    },
    ...CLAUSES.map(([id, hint, meaning]) => ({
      ...{ id, name: id, hint, meaning },
      cells: cells(({ clauses }) => ({ term: RESULTS[clauses[id].result], reason: clauses[id].reason })),
    })),
    {
      id: "primary",
      name: "Primary log",
      hint: "If read",
      meaning: "What a tool would make of the board if it always read the log in the primary checkout.",
      cells: cells(({ view }) => primaryEntry(view)),
    },
  ];
  return rows.filter((row) => row.cells.length > 0);
}

/** The comparison in a sentence or two. */
export function summaryOf(repositories: LabRepository[]): string {
  const said = (mode: "query" | "advance"): string | null => {
    const [word, ...others] = new Set(repositories.map(({ view }) => envelopeTerm(view[mode]).word));
    return word && others.length === 0 ? word : null;
  };
  const [query, advance] = [said("query"), said("advance")];
  const failing = CLAUSES.filter(([id]) => repositories.some(({ clauses }) => clauses[id].result === "fails")).length;
  const clauses = failing === 0 ? "No clause fails." : `${plural(failing, "clause fails", "clauses fail")}.`;
  if (!query || !advance) return `The topologies answer differently. ${clauses}`;
  if (query === advance) return `On all four, query and advance say ${query}. ${clauses}`;
  return `On all four, query says ${query}, and advance goes on to ${advance}. ${clauses}`;
}
