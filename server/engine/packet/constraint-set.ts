import { digestOf } from "@/server/platform/digest";
import type { Provision } from "@/server/standards/document";
import type { StandardRef } from "@/server/standards/provision-ref";

export function setIdOf({ id, revision }: StandardRef, instanceIds: readonly string[]): string {
  return `ncs-${digestOf([id, revision, instanceIds.toSorted()]).slice(0, 16)}`;
}

/** What the provision's force and condition mean for the coder, in one line. */
export function implicationOf({ modality, negated, condition, count }: Provision): string {
  const force = {
    SHALL: negated ? "prohibited" : "required",
    SHOULD: negated ? "discouraged, not prohibited" : "recommended, not required",
    MAY: "permitted, not required: the implementation must still work when it is absent",
  }[modality ?? "MAY"];
  const exactness = count !== null && modality !== "MAY" && !negated && `exactly ${count}, no more and no fewer`;
  const scope =
    condition && (/^(unless|except)/i.test(condition) ? `applies ${condition}` : `applies only ${condition}`);
  return [force, exactness, scope].filter(Boolean).join("; ");
}
