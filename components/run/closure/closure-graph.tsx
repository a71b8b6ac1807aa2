"use client";

import "@xyflow/react/base.css";
import { ReactFlow } from "@xyflow/react";
import { useMemo, type ReactNode } from "react";
import type { Member } from "../members";
import type { Branch } from "./branches";
import { BranchView } from "./graph-edge";
import { BoxView, StopView } from "./graph-nodes";
import { layOut } from "./layout";

/** Room below the nodes for the library's credit. */
const CREDIT_HEIGHT = 12;
const NODE_TYPES = { box: BoxView, stop: StopView };
const EDGE_TYPES = { branch: BranchView };

/** Always at full size: the page scrolls, so a large closure is as legible as a small one. */
export function ClosureGraph({ members, branches }: { members: Member[]; branches: Branch[] }): ReactNode {
  const { nodes, edges, width, height } = useMemo(() => layOut(members, branches), [members, branches]);
  return (
    <div className="overflow-x-auto rounded-b-lg bg-canvas pt-3">
      <div className="mx-auto **:touch-auto!" style={{ width, height: height + CREDIT_HEIGHT }}>
        <ReactFlow
          aria-label="Closure graph"
          className="bg-transparent! [--xy-attribution-background-color:transparent] [&_a]:text-muted!"
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          panOnDrag={false}
          panActivationKeyCode={null}
          zoomActivationKeyCode={null}
          zoomOnScroll={false}
          zoomOnPinch={false}
          zoomOnDoubleClick={false}
          preventScrolling={false}
        />
      </div>
    </div>
  );
}
