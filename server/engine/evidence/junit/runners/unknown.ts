import { doubtFailures, DOUBTS, groupParameterSets, markCrashes, SCRIPT_FILE, type Runner } from "../runner";
import { groupSections } from "./catch2";

/** A runner that Onus does not know may still name its cases as the others do. */
export const unknown: Pick<Runner, "correct"> = {
  correct({ cases }, run) {
    // A name that holds brackets or slashes can be a mere sentence.
    const identifiers = cases.filter(({ name, classname }) => name !== classname && !SCRIPT_FILE.test(classname));
    groupParameterSets(identifiers);
    groupSections(identifiers, run, { everySlash: false });
    doubtFailures(cases, /^(\w*\.)*(test ?)?time(d ?)?out\w*$/i, DOUBTS.timedOut);
    markCrashes(cases.filter(({ name, classname }) => name === classname && SCRIPT_FILE.test(name)));
  },
};
