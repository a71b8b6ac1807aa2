import { z } from "zod";
import { standardById } from "@/server/engine/packet/choose-standard";
import { InputError } from "@/server/platform/errors";
import { listSome } from "@/server/platform/words";
import type { Provision } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import { CONFIG_FILE, type ProjectConfig, type Suite } from "../config/config";
import { checkEntry } from "../config/entries";
import { resolveName } from "../config/resolve-name";
import type { LoadedProject } from "../load-project";

/** One provision in one project. `provision` is a label or an instance id, and `standard` the id of its standard. */
export const provisionAtSchema = z.object({ projectId: z.string(), standard: z.string(), provision: z.string() });
export type ProvisionAt = z.infer<typeof provisionAtSchema>;

export function suiteNamed({ suites = {} }: ProjectConfig, name: string): Suite {
  const suite = new Map(Object.entries(suites)).get(name);
  if (suite) return suite;
  const others = Object.keys(suites);
  const hint = others.length > 0 ? ` It has ${listSome(others)}.` : "";
  throw new InputError(`${CONFIG_FILE} has no suite ${name}.${hint}`, "NOT_FOUND");
}

/** `name` is a label or an instance id, as a check would give it. */
export function normativeProvision(
  { standards }: LoadedProject,
  name: string,
  standardId?: string,
): { standard: Standard; provision: Provision } {
  const among = standardId === undefined ? standards : [standardById(standardId, standards)];
  const entry = checkEntry({ id: name, command: "", provisions: [name] }, -1);
  const found = resolveName({ standards: among }, entry, { text: name.trim(), kind: "label", path: [] });
  if (found.cause !== undefined) {
    const cause = found.cause.replace('add "standard"', "add --standard ID");
    throw new InputError(`${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`, "NOT_FOUND");
  }
  const [provision] = found.provisions;
  if (!provision) throw new InputError(`"${name}" is informative only.`, "NOT_FOUND");
  return { standard: found.standard, provision };
}
