import { z } from "zod";
import { groupBy } from "@/server/platform/collections";
import { provisionRefSchema, refKey, type ProvisionRef } from "@/server/standards/provision-ref";
import { checkSchema, counterexampleSchema, declarationSchema, deviationSchema, symbolSchema } from "./config";

/** The index of what an annotation makes, which is in no list of `onus.json`. */
export const NOT_LISTED = -1;

const annotationPlaceSchema = z.object({ file: z.string(), line: z.number().int() });
export type AnnotationPlace = z.infer<typeof annotationPlaceSchema>;

/** `index` is the entry's place in its list in `onus.json`. `annotation` is the first of those that stand in for one. */
const origin = { index: z.number().int(), annotation: annotationPlaceSchema.optional() };
const resolved = { ...origin, provisions: z.array(provisionRefSchema) };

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
  ...origin,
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
