import { refTo } from "@/server/standards/provision-ref";
import { Bindings, type Binding, type BindingProblem } from "./bindings";
import type { ProjectConfig } from "./config";
import { checkEntry, counterexampleEntry, declarationEntry, deviationEntry, symbolEntry, type Entry } from "./entries";
import { withoutPin } from "./pin";
import { leavesOut, problemOf, resolveName, type Library } from "./resolve-name";

/** A name that binds nothing is reported, and leaves the entry's other names working. */
export function resolveBindings(
  config: ProjectConfig,
  standards: Library["standards"],
  origins?: Library["origins"],
): Bindings {
  const all: Binding[] = [];
  const problems: BindingProblem[] = [];
  const bind = (binding: Binding, entry: Entry, title: string): void => {
    const results = entry.names.map((name) => resolveName({ standards, origins }, entry, name));
    const provisions = results.flatMap((found) =>
      found.cause === undefined ? found.provisions.map((each) => refTo(found.standard, each)) : [],
    );
    if (results.some(({ cause }) => cause === undefined)) all.push({ ...binding, provisions });
    const { kind, index } = binding;
    const message = problemOf(title, results);
    // To waive what was set aside asks for no more than has happened.
    const isWaiver = binding.kind === "declaration" && binding.entry.applicability === "NOT_APPLICABLE";
    const isOmission = results.some((each) => leavesOut(each) && !(isWaiver && "setAside" in each));
    if (message) problems.push({ kind, index, message, ...(!isOmission && { dismissed: true }) });
  };

  config.normative_applicability.forEach((written, index) => {
    const entry = written.section === undefined ? written : { ...written, section: withoutPin(written.section) };
    const title = `Declaration ${index + 1}`;
    bind({ kind: "declaration", entry, index, provisions: [] }, declarationEntry(written, index), title);
  });
  config.normative_checks.forEach((entry, index) => {
    if (entry.enabled === false) return;
    bind({ kind: "check", entry, index, provisions: [] }, checkEntry(entry, index), `Check ${entry.id}`);
  });
  config.normative_symbols.forEach((entry, index) => {
    bind({ kind: "symbol", entry, index, provisions: [] }, symbolEntry(entry, index), `Symbol binding ${index + 1}`);
  });
  config.normative_counterexamples?.forEach((entry, index) => {
    const title = `Counterexample ${index + 1}`;
    bind({ kind: "counterexample", entry, index, provisions: [] }, counterexampleEntry(entry, index), title);
  });
  config.normative_deviations?.forEach((entry, index) => {
    bind({ kind: "deviation", entry, index, provisions: [] }, deviationEntry(entry, index), `Deviation ${index + 1}`);
  });
  return new Bindings(all, problems);
}
