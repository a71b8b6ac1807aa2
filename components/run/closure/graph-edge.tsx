import { BaseEdge, EdgeLabelRenderer, type EdgeProps } from "@xyflow/react";
import type { ReactNode } from "react";
import { TONES } from "@/components/ui/tone";
import { SIZES, type BranchEdge } from "./layout";

function curveTo(fromX: number, fromY: number, x: number, y: number): string {
  const middle = (fromX + x) / 2;
  return `C ${middle} ${fromY} ${middle} ${y} ${x} ${y}`;
}

/** Runs through the place that the layout kept for its label, so that no two labels overlap. */
export function BranchView({ sourceX, sourceY, targetX, targetY, data }: EdgeProps<BranchEdge>): ReactNode {
  if (!data) return null;
  const { branch, x, y } = data;
  const { width } = SIZES.label;
  const [left, right] = [x - width / 2, x + width / 2];
  const stroke = TONES[branch.stop ? "warn" : "neutral"].color;
  return (
    <>
      <BaseEdge
        path={`M ${sourceX} ${sourceY} ${curveTo(sourceX, sourceY, left, y)} H ${right} ${curveTo(right, y, targetX, targetY)}`}
        style={{ stroke, strokeWidth: 1.25, strokeDasharray: branch.stop ? "4 3" : undefined }}
      />
      <path d={`M ${targetX + 2} ${targetY} l -7 -4 v 8 z`} fill={stroke} />
      <EdgeLabelRenderer>
        <div
          title={branch.structure}
          className="pointer-events-auto absolute w-max rounded-md bg-canvas px-2 py-0.5 text-center text-xs"
          style={{ maxWidth: width, transform: `translate(-50%, -50%) translate(${x}px, ${y}px)` }}
        >
          <p className="font-medium text-ink">{branch.relation}</p>
          <p className="line-clamp-3 wrap-anywhere text-muted">{branch.structure}</p>
        </div>
      </EdgeLabelRenderer>
    </>
  );
}
