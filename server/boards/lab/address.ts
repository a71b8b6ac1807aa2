import { checkBoard, type CheckedBoard, type LabBoard, type LabPackage } from "./lab-board";

// `board=WP01.planned.rejected-WP02.for_review.WP01&step=review`. An address needs no escape for these separators.

const NO_PACKAGES = "none";
const [REJECTED, NO_REASON] = ["rejected", "no_reason"];
const USUAL_SURFACE = "materialized";

/** Null leaves a key out. */
export type BoardAddress = Record<"board" | "step" | "surface", string | null>;

export const NO_BOARD: BoardAddress = { board: null, step: null, surface: null };

function wordsOf({ id, lane, rejected, ended, dependencies }: LabPackage): string {
  return [id, lane, rejected && REJECTED, ended === false && NO_REASON, ...dependencies].filter(Boolean).join(".");
}

export function addressOf({ packages, issuedStep, surface }: LabBoard): BoardAddress {
  return {
    board: packages.map(wordsOf).join("-") || NO_PACKAGES,
    step: issuedStep,
    surface: surface === USUAL_SURFACE ? null : surface,
  };
}

/** Null where the address names no board. */
export function boardIn(address: URLSearchParams): CheckedBoard | null {
  const text = address.get("board");
  if (!text) return null;
  const packages = (text === NO_PACKAGES ? [] : text.split("-")).map((words) => {
    const [id, lane, ...rest] = words.split(".");
    return {
      id,
      lane,
      dependencies: [...new Set(rest)].filter((word) => word !== REJECTED && word !== NO_REASON),
      rejected: rest.includes(REJECTED),
      ...(lane === "canceled" && rest.includes(NO_REASON) && { ended: false }),
    };
  });
  return checkBoard({
    packages,
    issuedStep: address.get("step") || null,
    surface: address.get("surface") || USUAL_SURFACE,
  });
}
