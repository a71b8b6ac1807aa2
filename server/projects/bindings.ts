import { z } from "zod";
import { groupBy } from "@/server/base/collections";
import { checkSchema, declarationSchema, symbolSchema, type ProjectConfig } from "./config";
import { checkEntry, declarationEntry, symbolEntry, type Entry } from "./entries";
import { withoutPin } from "./pin";
import { provisionRefSchema, refKey, refTo, type ProvisionRef } from "./provision-ref";
import { leavesOut, problemOf, resolveName, type Library } from "./resolve-name";

/** `index` is the entry's place in its list in `onus.json`. */
const resolved = { index: z.number().int(), provisions: z.array(provisionRefSchema) };

export const bindingSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("declaration"), entry: declarationSchema, ...resolved }),
  z.object({ kind: z.literal("check"), entry: checkSchema, ...resolved }),
  z.object({ kind: z.literal("symbol"), entry: symbolSchema, ...resolved }),
]);
export type Binding = z.infer<typeof bindingSchema>;
export type BindingOf<K extends Binding["kind"]> = Extract<Binding, { kind: K }>;

export const bindingProblemSchema = z.object({
  kind: z.enum(["declaration", "check", "symbol"]),
  index: z.number().int(),
  message: z.string(),
  /** All that it fails to bind has been dismissed, so nothing that should be judged is left out. */
  dismissed: z.boolean().optional(),
});
export type BindingProblem = z.infer<typeof bindingProblemSchema>;

/** What a project's entries resolve to in the standards that it binds. */
export class Bindings {
  private readonly byProvision: Map<string, { binding: Binding }[]>;

  constructor(
    readonly all: Binding[],
    readonly problems: BindingProblem[],
  ) {
    const pairs = all.flatMap((binding) => binding.provisions.map((provision) => ({ binding, provision })));
    this.byProvision = groupBy(pairs, ({ provision }) => refKey(provision));
  }

  /** The problems that keep a whole standard from counting as judged. */
  get omissions(): BindingProblem[] {
    return this.problems.filter(({ dismissed }) => !dismissed);
  }

  on<K extends Binding["kind"]>(provision: ProvisionRef, kind: K): BindingOf<K>[] {
    return (this.byProvision.get(refKey(provision)) ?? [])
      .map(({ binding }) => binding)
      .filter((binding): binding is BindingOf<K> => binding.kind === kind);
  }
}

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
    if (provisions.length > 0) all.push({ ...binding, provisions });
    const { kind, index } = binding;
    const message = problemOf(title, results);
    if (message) problems.push({ kind, index, message, ...(!results.some(leavesOut) && { dismissed: true }) });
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
  return new Bindings(all, problems);
}
