import type { OpenProject } from "@/components/project/use-project";
import type { Edit } from "@/server/engine/evidence/trials/results";
import type { Binding, BindingOf } from "@/server/projects/config/bindings";
import type { Counterexample } from "@/server/projects/config/config";
import { refKey, type ProvisionRef } from "@/server/standards/provision-ref";

export function bindingsOn<K extends Binding["kind"]>(
  { settings }: OpenProject,
  provision: ProvisionRef,
  kind: K,
): BindingOf<K>[] {
  const bindings: Binding[] = settings.bindings;
  return bindings
    .filter((each): each is BindingOf<K> => each.kind === kind)
    .filter(({ provisions }) => provisions.some((each) => refKey(each) === refKey(provision)));
}

/** Whatever their notes say. */
export function isSameEdit(a: Edit, b: Edit): boolean {
  return a.file === b.file && a.find === b.find && a.replace === b.replace;
}

/** An entry is known by its content, since its place changes when another is removed. */
export function placeOf(entry: Counterexample | undefined, entries: readonly Counterexample[]): number | undefined {
  const index = entries.findIndex(
    (each) =>
      entry && isSameEdit(each, entry) && each.provision === entry.provision && each.standard === entry.standard,
  );
  return index < 0 ? undefined : index;
}
