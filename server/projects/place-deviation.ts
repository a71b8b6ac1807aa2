import { InputError } from "@/server/platform/errors";
import { refTo } from "@/server/standards/provision-ref";
import type { Deviation } from "./config/config";
import { deviationEntry } from "./config/entries";
import { resolveName } from "./config/resolve-name";
import type { LoadedProject } from "./load-project";

/** Where in its list a deviation is written, so that a provision has only one. -1 adds it. */
export function placeOfDeviation(project: LoadedProject, deviation: Deviation, index: number | undefined): number {
  const entry = deviationEntry(deviation, -1);
  const [provision] = entry.names.flatMap((name) => {
    const found = resolveName(project, entry, name);
    return found.cause === undefined ? found.provisions.map((each) => refTo(found.standard, each)) : [];
  });
  if (!provision) throw new InputError(`"${deviation.provision}" names no one provision of a bound standard.`);
  if (project.bindings.on(provision, "declaration").some((each) => each.entry.applicability === "NOT_APPLICABLE"))
    throw new InputError(`${provision.label} is declared not applicable. Withdraw that first.`, "CONFLICT");
  const places = project.bindings.on(provision, "deviation").flatMap((each) => (each.annotation ? [] : each.index));
  if (index !== undefined && places.length > 0 && !places.includes(index))
    throw new InputError(`${provision.label} has a deviation already. Edit that one.`, "CONFLICT");
  return index ?? places[0] ?? -1;
}
