import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from "@dagrejs/dagre";
import type { Edge, Node } from "@xyflow/react";
import type { Member } from "../members";
import type { Branch } from "./branches";

/** In pixels. The nodes are drawn to these sizes, so that the layout needs no measuring. */
export const SIZES = {
  tile: { width: 212, height: 50 },
  gap: 6,
  padding: 8,
  title: 22,
  label: { width: 204, height: 72 },
};
const MARGIN = 16;
const RANK_GAP = 84;
const MOST_COLUMNS = { added: 2, cited: 4 };
const STOP = { width: 300, height: 68 };

export type BoxNode = Node<{ title: string; members: Member[]; columns: number }, "box">;
export type StopNode = Node<{ title: string; detail: string }, "stop">;
export type BranchEdge = Edge<{ branch: Branch; x: number; y: number }, "branch">;
type Sized = (BoxNode | StopNode) & { width: number; height: number };

export interface ClosureLayout {
  nodes: Sized[];
  edges: BranchEdge[];
  width: number;
  height: number;
}

function span(count: number, size: number): number {
  return count * (size + SIZES.gap) - SIZES.gap + 2 * SIZES.padding;
}

/** As many as fit in `room`, and at least one. */
function columnsIn(room: number, most: number): number {
  return most > 1 && span(most, SIZES.tile.width) > room ? columnsIn(room, most - 1) : most;
}

function box(id: string, title: string, members: Member[], most: number): Sized {
  const { tile } = SIZES;
  const columns = Math.min(most, members.length);
  return {
    id,
    type: "box",
    data: { title, members, columns },
    position: { x: 0, y: 0 },
    width: span(columns, tile.width),
    height: span(Math.ceil(members.length / columns), tile.height) + SIZES.title,
  };
}

function targetOf({ stop, members }: Branch, id: string, room: number): Sized {
  if (stop) return { id, type: "stop", data: stop, position: { x: 0, y: 0 }, ...STOP };
  return box(id, "Added by structure", members, columnsIn(room, MOST_COLUMNS.added));
}

/** Cited provisions on the left, and what each brought on the right. Those that brought nothing share a box below. Boxes narrow to fit `width`. */
export function layOut(members: readonly Member[], branches: readonly Branch[], width: number): ClosureLayout {
  const cited = members.filter(({ citation }) => citation);
  const leads = ({ provision }: Member): boolean =>
    branches.some(({ from }) => from.instanceId === provision.instanceId);
  const sources = cited.filter(leads);
  const nodes = sources.map((member, index) => box(`cited-${index}`, "Cited", [member], 1));
  const links = sources.flatMap(({ provision }, index) =>
    branches
      .filter(({ from }) => from.instanceId === provision.instanceId)
      .map((branch, place) => ({ branch, source: `cited-${index}`, target: `branch-${index}-${place}` })),
  );
  const room = width - 2 * MARGIN;
  const roomOnRight = room - span(1, SIZES.tile.width) - RANK_GAP - SIZES.label.width;
  const targets = links.map(({ branch, target }) => targetOf(branch, target, roomOnRight));
  const columnWidth = Math.max(0, ...targets.map(({ width }) => width));

  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: "LR", nodesep: 14, edgesep: 8, ranksep: RANK_GAP, marginx: MARGIN, marginy: MARGIN });
  for (const { id, width, height } of nodes) graph.setNode(id, { width, height });
  // One width for the whole column lines its boxes up on the left.
  for (const { id, height } of targets) graph.setNode(id, { width: columnWidth, height });
  for (const { source, target } of links) graph.setEdge(source, target, { ...SIZES.label, labelpos: "c" });
  if (links.length > 0) layout(graph, { disableOptimalOrderHeuristic: true });

  const placed = [...nodes, ...targets].map((node): Sized => {
    const { x = 0, y = 0, width, height } = graph.node(node.id);
    return { ...node, position: { x: x - width / 2, y: y - height / 2 } };
  });
  const edges = links.map(({ branch, source, target }): BranchEdge => {
    const { x = 0, y = 0 } = graph.edge(source, target);
    return { id: `to-${target}`, type: "branch", source, target, data: { branch, x, y } };
  });
  const rest = cited.filter((member) => !leads(member));
  if (rest.length > 0) {
    const position = { x: MARGIN, y: graph.graph().height ?? MARGIN };
    placed.push({ ...box("rest", "Cited, adding nothing", rest, columnsIn(room, MOST_COLUMNS.cited)), position });
  }
  return {
    nodes: placed,
    edges,
    width: Math.max(0, ...placed.map(({ position, width }) => position.x + width)) + MARGIN,
    height: Math.max(0, ...placed.map(({ position, height }) => position.y + height)) + MARGIN,
  };
}
