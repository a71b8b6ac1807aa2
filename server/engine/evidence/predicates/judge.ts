import { meets, predicateOf, showRequirement, showScalar, type Claim, type Scalar } from "./claims/claim";
import { outcomesUnder, type Outcome } from "./conditions";
import type { PredicateFinding, SourceLine } from "./finding";
import type { Program } from "./flow/program";
import { refuseUnnamedWrites } from "./flow/unnamed-writes";
import { MOST_NAMES, foldStored, type Value } from "./fold";
import { ungrouped } from "./languages/expressions";
import type { Write } from "./languages/language";
import { Refusal } from "./refusal";
import { Constants, isHeldBy } from "./source/constants";
import { occurrencesOf, refusalAt, type Occurrence } from "./source/occurrences";
import { refuseHiddenSource, type Scope } from "./source/scope";
import { lineOf } from "./source/source-file";
import type { Sources } from "./source/sources";
import { functionOf, inSameFunction, surveyWrites, type Survey } from "./source/writes";
import { isInUnit, type Subject } from "./subject";
import { refuseUnread } from "./unread";

const MOST_LINES = 10;

interface Reading {
  write: Occurrence<Write>;
  found: Scalar;
  met: boolean;
}

/** `header.version = version` adds no value of its own: the variable is itself the subject, and is judged. */
function isCopy({ write, value }: Outcome, { writes, occurrences }: Survey): boolean {
  const source = ungrouped(value);
  if (source.kind !== "name" || source.qualifier !== undefined || write.use.form !== "member") return false;
  const declared = writes.some(
    (other) =>
      other.spelling === source.name &&
      other.use.form !== "member" &&
      other.file === write.file &&
      (!functionOf(other) || inSameFunction(other, write)),
  );
  return (
    declared ||
    occurrences.some(
      ({ file, use, spelling }) => file === write.file && use.kind === "import" && spelling === source.name,
    )
  );
}

/** A list that can grow is followed only while nothing else holds it. Its own function may return it. */
function refuseSharedList({ occurrences, writes }: Survey): void {
  for (const occurrence of occurrences) {
    const { use } = occurrence;
    if (use.kind === "share" || use.kind === "lend") throw refusalAt(occurrence, use.reason);
    if (use.kind === "write" && use.shared)
      throw refusalAt(occurrence, "is given another name, through which it may change");
    if (use.kind === "return" && !writes.some((write) => inSameFunction(write, occurrence))) {
      throw refusalAt(occurrence, "is handed to a caller that may change it");
    }
  }
}

function measure(value: Value, write: Occurrence<Write>, claim: Claim, survey: Survey): Scalar {
  if (claim.measure === "count") {
    if (value.kind !== "list") throw refusalAt(write, "is not a list, so it has no entries to count");
    if (!value.fixed) refuseSharedList(survey);
    return value.length;
  }
  if (value.kind === "list") throw refusalAt(write, "is a list, and the provision states a single value");
  return value.value;
}

function refuseUnseenType(write: Occurrence<Write>, { occurrences }: Survey): void {
  if (write.file.language.arithmetic.typing !== "promoted" || write.use.declares || write.use.form === "symbol") return;
  const declared = occurrences.some(
    ({ spelling, use }) =>
      spelling === write.spelling && (use.kind === "declare" || (use.kind === "write" && use.declares)),
  );
  if (!declared) throw refusalAt(write, "is not declared in scope, so its type is not known");
}

function linesOf(readings: Reading[]): SourceLine[] {
  return readings.slice(0, MOST_LINES).map(({ write }) => lineOf(write.file, write.node));
}

async function surveySubject(
  sources: Sources,
  scope: Scope,
  { name, shown, qualifier, setter }: Subject,
): Promise<Survey> {
  const survey = await surveyWrites(sources, scope, name);
  if (!survey.writes.some((write) => qualifier === undefined || isHeldBy(write, qualifier))) {
    const lines = survey.occurrences.slice(0, 1).map(({ file, node }) => lineOf(file, node));
    throw new Refusal(`no source in scope gives \`${shown}\` a value`, lines, "SUBJECT_NOT_FOUND");
  }
  await refuseHiddenSource(sources.tree, scope);
  for await (const call of occurrencesOf(sources, scope, setter)) throw refusalAt(call, `may set \`${shown}\``);
  return survey;
}

/** Decides one claim, or throws the Refusal that says why it cannot be decided. */
export async function judge(program: Program, scope: Scope, subject: Subject, claim: Claim): Promise<PredicateFinding> {
  const { sources } = program;
  const survey = await surveySubject(sources, scope, subject);
  const constants = new Constants(sources, program.scope);
  const stated = showRequirement(claim.requirement);
  const readings: Reading[] = [];
  let canGrow = false;

  for (const outcome of await outcomesUnder(sources, scope, survey.writes, claim.condition)) {
    await sources.pause();
    const { write } = outcome;
    if (claim.unit && !isInUnit(write.spelling, claim.unit))
      throw refusalAt(write, `does not say in its name that it is in ${claim.unit}`);
    refuseUnseenType(write, survey);
    if (isCopy(outcome, survey)) continue;
    const value = await foldStored(outcome.value, {
      constants,
      site: write,
      types: survey.types,
      budget: { names: MOST_NAMES },
    });
    canGrow ||= value.kind === "list" && !value.fixed;
    const found = measure(value, write, claim, survey);
    // In C the side not taken helps to decide the type, and an unsigned one turns a negative value round.
    if (
      write.file.language.family === "c" &&
      ungrouped(write.use.value).kind === "choice" &&
      typeof found === "bigint" &&
      found < 0n
    ) {
      throw refusalAt(write, "is given a negative value by a conditional, which may convert it");
    }
    const met = meets(found, claim.requirement);
    if (met === null)
      throw refusalAt(write, `is ${showScalar(found)}, and the wording does not settle whether that is ${stated}`);
    readings.push({ write, found, met });
  }

  const [first] = readings;
  if (!first)
    throw new Refusal(`no source in scope gives \`${subject.shown}\` a value of its own`, [], "SUBJECT_NOT_FOUND");
  const dissent = readings.find(({ met }) => met !== first.met);
  if (dissent) {
    const values = `${showScalar(first.found)} and ${showScalar(dissent.found)}`;
    throw new Refusal(
      `the writes to \`${first.write.spelling}\` disagree: ${values}`,
      linesOf(first.met ? [dissent, first] : [first, dissent]),
    );
  }
  await refuseUnnamedWrites(program, [...survey.writes, ...(await constants.used())], canGrow);
  await refuseUnread(program, scope, subject, [first.write, ...readings.slice(1).map(({ write }) => write)]);
  return {
    outcome: first.met ? "SATISFIED" : "VIOLATED",
    predicate: predicateOf(claim),
    stated: claim.unit ? `${stated} ${claim.unit}` : stated,
    found: [...new Set(readings.map(({ found }) => showScalar(found)))].join(", "),
    lines: linesOf(readings),
  };
}
