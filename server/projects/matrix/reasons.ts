import type { Binding } from "../config/bindings";

/** The instance ids that a declaration gives a reason for. The browser uses this too. */
export function declaredWithReason(bindings: readonly Binding[], standardId: string): Set<string> {
  return new Set(
    bindings
      .flatMap(({ kind, entry, provisions }) => (kind === "declaration" && entry.reason ? provisions : []))
      .filter(({ standard }) => standard.id === standardId)
      .map(({ instanceId }) => instanceId),
  );
}
