/** What one side of a comparison names. A part that is empty has yet to be chosen. */
export type Address =
  | { kind: "run"; id: string }
  | { kind: "project"; projectId: string }
  | { kind: "commit"; projectId: string; ref: string };

/** A run's id, `project:ID`, or `commit:ID:REF`. A run that has yet to be chosen is `run`. */
export function parseAddress(text: string): Address {
  const [kind, projectId = "", ...ref] = text.split(":");
  if (kind === "project") return { kind, projectId };
  return kind === "commit"
    ? { kind, projectId, ref: ref.join(":").trim() }
    : { kind: "run", id: text === "run" ? "" : text };
}

export function formatAddress(address: Address): string {
  if (address.kind === "run") return address.id || "run";
  return [address.kind, address.projectId, ...(address.kind === "commit" ? [address.ref] : [])].join(":");
}

export function isComplete(address: Address): boolean {
  if (address.kind === "run") return address.id !== "";
  return address.projectId !== "" && (address.kind === "project" || address.ref !== "");
}
