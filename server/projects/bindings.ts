import { z } from "zod";
import { groupBy } from "@/server/base/collections";
import type { Provision } from "@/server/standards/document";
import type { Standard } from "@/server/standards/standard";
import { checkSchema, declarationSchema, symbolSchema, type ProjectConfig } from "./config";
import { provisionRefSchema, refKey, refTo, type ProvisionRef } from "./provision-ref";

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

  on<K extends Binding["kind"]>(provision: ProvisionRef, kind: K): BindingOf<K>[] {
    return (this.byProvision.get(refKey(provision)) ?? [])
      .map(({ binding }) => binding)
      .filter((binding): binding is BindingOf<K> => binding.kind === kind);
  }
}

interface Scope {
  standard?: string;
  revision?: string;
}
type Target = { label: string } | { section: string };

function lookUp(standard: Standard, target: Target): Provision[] {
  return "label" in target ? standard.named(target.label) : standard.within(target.section);
}

/** The provisions that one label or section names, or why it names none. */
function resolveTarget(target: Target, scope: Scope, standards: readonly Standard[]): ProvisionRef[] | string {
  const name = "label" in target ? `"${target.label}"` : `section ${target.section}`;
  const inScope = standards.filter(
    ({ id, revision }) =>
      (scope.standard ?? id).toLowerCase() === id.toLowerCase() && (scope.revision ?? revision) === revision,
  );
  if (standards.length === 0) return "the project binds no standard";
  if (inScope.length === 0) {
    const wanted = [scope.standard, scope.revision && `revision ${scope.revision}`].filter(Boolean).join(" ");
    return `it is for ${wanted}, and the project binds ${standards.map((each) => each.name).join(", ")}`;
  }
  const [standard, rival] = inScope.filter((each) => lookUp(each, target).length > 0);
  if (!standard) return `${name} names no provision of ${inScope.map((each) => each.name).join(" or ")}`;
  if (rival) return `${name} is in both ${standard.name} and ${rival.name}; add "standard" to say which`;
  const found = lookUp(standard, target);
  if ("label" in target && found.length > 1) {
    return `${name} names ${found.length} provisions; use ${found.map((each) => `"${each.instanceId}"`).join(" or ")}`;
  }
  const normative = found.filter((provision) => provision.modality !== null);
  return normative.length > 0 ? normative.map((each) => refTo(standard, each)) : `${name} is informative only`;
}

export function resolveBindings(config: ProjectConfig, standards: readonly Standard[]): Bindings {
  const all: Binding[] = [];
  const problems: BindingProblem[] = [];
  const bind = (binding: Binding, title: string, targets: Target[]): void => {
    const results = targets.map((target) => resolveTarget(target, binding.entry, standards));
    const cause = results.find((result) => typeof result === "string");
    if (cause)
      problems.push({ kind: binding.kind, index: binding.index, message: `${title} binds nothing: ${cause}.` });
    else all.push({ ...binding, provisions: results.filter((result) => typeof result !== "string").flat() });
  };

  config.normative_applicability.forEach((entry, index) => {
    const target = entry.section === undefined ? { label: entry.provision ?? "" } : { section: entry.section };
    bind({ kind: "declaration", entry, index, provisions: [] }, `Declaration ${index + 1}`, [target]);
  });
  config.normative_checks.forEach((entry, index) => {
    if (entry.enabled === false) return;
    const targets = entry.provisions.map((label) => ({ label }));
    bind({ kind: "check", entry, index, provisions: [] }, `Check ${entry.id}`, targets);
  });
  config.normative_symbols.forEach((entry, index) => {
    bind({ kind: "symbol", entry, index, provisions: [] }, `Symbol binding ${index + 1}`, [{ label: entry.provision }]);
  });
  return new Bindings(all, problems);
}
