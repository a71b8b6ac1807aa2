import type { Standard } from "@/server/standards/standard";
import type { ProjectConfig } from "./config";
import { packageEntry } from "./entries";
import { withoutPin } from "./pin";
import { holds, leavesOut, problemOf, resolveName, type Library } from "./resolve-name";

export interface PackageProvisions {
  /** Labels and sections as a request would give them. */
  listed: { standard: Standard; name: string }[];
  problem: string | null;
  /** False while a name binds nothing: a verdict on the rest must not approve the package. */
  isWhole: boolean;
}

export function resolvePackage(library: Library, config: ProjectConfig, key: string): PackageProvisions {
  const entry = packageEntry(config.work_packages[key] ?? { provisions: [] }, key);
  // A review judges one standard, so the one that has all the names settles those that another has too.
  const [home, rival] = library.standards.filter((standard) => entry.names.every((name) => holds(name, standard)));
  const results = entry.names.map((name) => {
    const found = resolveName(library, entry, name);
    const isOpen = found.cause !== undefined && home && !rival;
    const settled = isOpen && resolveName({ ...library, standards: [home] }, entry, name);
    return { name, found: settled && !leavesOut(settled) ? settled : found };
  });
  const listed = results.flatMap(({ name, found }) => {
    if (found.cause !== undefined) return [];
    const { standard, records } = found;
    const plain = withoutPin(name.text);
    const twin = records.length === 1 && standard.named(plain).length > 1 ? records[0] : undefined;
    return [{ standard, name: twin?.instanceId ?? plain }];
  });
  const resolutions = results.map(({ found }) => found);
  const problem = problemOf(entry.title, resolutions);
  return {
    listed,
    problem: problem && `${problem} Its provisions are chosen on the Board screen.`,
    isWhole: !resolutions.some(leavesOut),
  };
}
