"use client";

import "@xyflow/react/base.css";
import { ReactFlow } from "@xyflow/react";
import { useEffect, useMemo, useRef, useState, type ReactNode } from "react";
import type { Member } from "../members";
import type { Branch } from "./branches";
import { BranchView } from "./graph-edge";
import { BoxView, StopView } from "./graph-nodes";
import { layOut } from "./layout";

/** Room below the nodes for the library's credit. */
const CREDIT_HEIGHT = 12;
/** Any smaller could not be read, so on a phone the graph scrolls sideways. */
const LEAST_ZOOM = 0.8;
const NODE_TYPES = { box: BoxView, stop: StopView };
const EDGE_TYPES = { branch: BranchView };

/** As wide as its panel at most, and as tall as it needs: the page scrolls, so a large closure is as legible as a small one. */
export function ClosureGraph({ members, branches }: { members: Member[]; branches: Branch[] }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(Math.floor(entry?.contentRect.width ?? 0)));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const { nodes, edges, width, height } = useMemo(() => layOut(members, branches, room), [members, branches, room]);
  const zoom = Math.max(LEAST_ZOOM, Math.min(1, room / width));
  return (
    <div ref={frame} className="overflow-x-auto rounded-b-lg bg-canvas pt-3">
      {room > 0 && (
        <div
          className="mx-auto **:touch-auto!"
          style={{ width: Math.floor(width * zoom), height: height * zoom + CREDIT_HEIGHT }}
        >
          <ReactFlow
            aria-label="Closure graph"
            className="bg-transparent! [--xy-attribution-background-color:transparent] [&_a]:text-muted!"
            viewport={{ x: 0, y: 0, zoom }}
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
      )}
    </div>
  );
}
