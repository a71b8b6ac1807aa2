import type { GatheredEvidence } from "@/server/engine/evidence/evidence";
import { whatFailureSays } from "@/server/engine/evidence/failure-message";
import type { Position } from "@/server/engine/verdict/position";
import { groupBy, indexBy, uniqueBy } from "@/server/platform/collections";
import { onOneLine } from "@/server/projects/config/config-file";
import { entriesOf, type Entry } from "@/server/projects/config/entries";
import { withoutPin } from "@/server/projects/config/pin";
import { resolveName } from "@/server/projects/config/resolve-name";
import type { LoadedProject } from "@/server/projects/load-project";
import { excerptOf, excerptSchema, refKey, refTo, type Excerpt } from "@/server/standards/provision-ref";
import type { BoundTest } from "./bound-tests";
import { emptyItem, type Item } from "./items";
import type { EntryEdit } from "./settings-edits";
import type { ListedItem } from "./stored";

/** The judged tree and the proposed one. */
export interface Sides {
  old: { rules: LoadedProject; positions: readonly Position[] };
  now: { rules: LoadedProject; positions: readonly Position[]; evidence: GatheredEvidence };
}

/** A provision, or a section that is declared as a whole. */
interface Subject {
  key: string;
  name: string;
  standardId: string;
  kind: "provision" | "section";
  provisions: Excerpt[];
}

function subjectOf(provision: Excerpt): Subject {
  const { label: name, standard } = provision;
  return { key: refKey(provision), name, standardId: standard.id, kind: "provision", provisions: [provision] };
}

/** Gives what an edit is about, or null if it binds nothing. */
function subjectsBy(rules: LoadedProject): (edit: EntryEdit) => Subject | null {
  const entries = new Map<string, Entry>(entriesOf(rules.config).map((entry) => [entry.path.join(), entry]));
  return ({ list, index, entry: { provisions } }) => {
    const entry = entries.get([list, index].join());
    const name = entry?.names.find(({ text }) => provisions === undefined || text === String(provisions).trim());
    const found = entry && name && resolveName(rules, entry, name);
    if (!found || found.cause !== undefined) return null;
    const { standard, section } = found;
    const excerpts = found.provisions.map((each) => excerptOf(standard, each));
    if (section === null) return excerpts[0] ? subjectOf(excerpts[0]) : null;
    const title = `section ${withoutPin(section)}`;
    return {
      key: `${standard.id} ${title}`,
      name: title,
      standardId: standard.id,
      kind: "section",
      provisions: excerpts,
    };
  };
}

function waiversIn(edits: readonly EntryEdit[], { config }: LoadedProject): string[] {
  return edits.flatMap(({ change, list, index }) => {
    const declaration = list === "normative_applicability" ? config.normative_applicability[index] : undefined;
    const deviation = list === "normative_deviations" ? config.normative_deviations?.[index] : undefined;
    if (change === "remove") return [];
    if (deviation)
      return `A known deviation${deviation.until ? `, until ${deviation.until}` : ""}: ${deviation.reason}`;
    return declaration?.applicability === "NOT_APPLICABLE" ? `Not applicable: ${declaration.reason}` : [];
  });
}

/** Gives a provision with its position on each side. */
export function coursesOn({ old, now }: Sides): (provision: Excerpt) => Item["provisions"][number] {
  const [before, proposed] = [old, now].map(({ positions }) => new Map(positions.map((each) => [refKey(each), each])));
  return (provision) => ({
    ...excerptSchema.parse(provision),
    before: before?.get(refKey(provision)) ?? null,
    proposed: proposed?.get(refKey(provision)) ?? null,
  });
}

function resultsIn({
  checks,
  controls,
  counterexamples,
}: GatheredEvidence): (key: string) => Pick<Item, "checks" | "counterexamples"> {
  const ran = indexBy(checks, ({ provisions }) => provisions.map(refKey));
  const controlled = new Map(controls.map((each) => [each.checkId, each]));
  const tried = groupBy(counterexamples, ({ provision }) => refKey(provision));
  return (key) => ({
    checks: (ran.get(key) ?? [])
      .toSorted((a, b) => Number(a.outcome === "PASSED") - Number(b.outcome === "PASSED"))
      .map(({ checkId, command, outcome, ending, message, run }) => ({
        ...{ checkId, command, outcome, ending },
        message: message ?? (outcome === "PASSED" ? undefined : whatFailureSays(run?.output ?? "")),
        control: controlled.get(checkId) ?? null,
      })),
    counterexamples: (tried.get(key) ?? []).toSorted((a, b) => a.index - b.index),
  });
}

/** An item for each provision whose entries or bound tests are edited, in the standard's order. */
export function provisionItems(
  sides: Sides,
  edits: readonly EntryEdit[],
  testsOf: (provision: Excerpt) => BoundTest[],
): ListedItem[] {
  const { old, now } = sides;
  const about = { remove: subjectsBy(old.rules), add: subjectsBy(now.rules) };
  const owned = edits.flatMap((edit) => {
    const subject = about[edit.change](edit);
    return subject ? { subject, edit } : [];
  });
  const editsOf = groupBy(owned, ({ subject }) => subject.key);
  const subjects = uniqueBy(
    [...now.positions.map(subjectOf), ...owned.map(({ subject }) => subject)],
    ({ key }) => key,
  );
  const namesakes = groupBy(subjects, ({ name }) => name);
  const [courseOf, resultsOf] = [coursesOn(sides), resultsIn(now.evidence)];
  const places = new Map(
    now.rules.standards
      .flatMap((standard) => standard.document.provisions.map((each) => refKey(refTo(standard, each))))
      .map((key, place) => [key, place]),
  );
  const placeOf = ({ provisions: [first] }: Subject): number => (first && places.get(refKey(first))) ?? 0;
  return subjects
    .toSorted((a, b) => placeOf(a) - placeOf(b))
    .flatMap(({ key, name, standardId, kind, provisions }) => {
      const settings = editsOf.get(key)?.map(({ edit }) => edit) ?? [];
      const tests = kind === "provision" ? provisions.flatMap(testsOf) : [];
      if (settings.length === 0 && !tests.some(({ edit }) => edit)) return [];
      const isAmbiguous = (namesakes.get(name)?.length ?? 0) > 1;
      const id = isAmbiguous ? `${standardId} ${kind === "provision" ? provisions[0]?.instanceId : name}` : name;
      const item: Item = {
        ...emptyItem(id, kind),
        ...resultsOf(key),
        provisions: provisions.map(courseOf),
        waivers: waiversIn(settings, now.rules),
        tests: tests
          .toSorted((a, b) => Number(!a.edit) - Number(!b.edit))
          .map(({ name, state, source }) => ({ name, state, source })),
        entries: settings.map(({ change, list, entry }) => ({ change, list, text: onOneLine(entry) })),
      };
      return { item, settings, tests: tests.flatMap(({ edit }) => edit ?? []) };
    });
}
