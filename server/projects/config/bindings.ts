import { z } from "zod";
import { groupBy } from "@/server/platform/collections";
import { provisionRefSchema, refKey, type ProvisionRef } from "@/server/standards/provision-ref";
import { checkSchema, counterexampleSchema, declarationSchema, deviationSchema, symbolSchema } from "./config";

/** `index` is the entry's place in its list in `onus.json`. */
const resolved = { index: z.number().int(), provisions: z.array(provisionRefSchema) };

export const bindingSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("declaration"), entry: declarationSchema, ...resolved }),
  z.object({ kind: z.literal("check"), entry: checkSchema, ...resolved }),
  z.object({ kind: z.literal("symbol"), entry: symbolSchema, ...resolved }),
  z.object({ kind: z.literal("counterexample"), entry: counterexampleSchema, ...resolved }),
  z.object({ kind: z.literal("deviation"), entry: deviationSchema, ...resolved }),
]);
export type Binding = z.infer<typeof bindingSchema>;
export type BindingOf<K extends Binding["kind"]> = Extract<Binding, { kind: K }>;

export const bindingProblemSchema = z.object({
  kind: z.enum(["declaration", "check", "symbol", "counterexample", "deviation"]),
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
