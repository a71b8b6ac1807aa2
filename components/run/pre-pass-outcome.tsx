import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { Clause } from "@/components/ui/prose";
import type { ModelAnswer } from "@/server/engine/packet/packet";
import { listSome } from "@/server/platform/words";

/** What came of the model's reading of the standard. A withheld answer's text is not shown. */
export function PrePassOutcome({ answer }: { answer: ModelAnswer }): ReactNode {
  const { outcome, citations, objections, failure } = answer;
  switch (outcome) {
    case "NOT_COMPLETED":
      return (
        <Notice tone="warn" title="The pre-pass was not completed">
          <Clause>{failure ?? "the model gave no answer"}</Clause>
        </Notice>
      );
    case "WITHHELD":
      return (
        <Notice tone="warn" title="The model's answer is withheld">
          <p>None of its citations counts, because of these objections:</p>
          <ul className="mt-1 list-disc pl-5">
            {objections.map(({ reason }, index) => (
              <li key={index}>
                <Clause>{reason}</Clause>
              </li>
            ))}
          </ul>
        </Notice>
      );
    case "ANSWERED":
      return citations.length === 0 ? (
        <Notice tone="warn" title="The model cited no provision">
          Its answer would be its word alone, so nothing is taken from it.
        </Notice>
      ) : (
        <Notice title="The pre-pass answered">
          The model cited {listSome([...new Set(citations.map(({ provision }) => provision.label))])}. Only its
          citations are used, and nothing of its prose.
        </Notice>
      );
  }
}
