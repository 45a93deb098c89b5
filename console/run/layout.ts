import { graphlib, layout } from "@dagrejs/dagre";
import type { Step } from "../../src/engine/domain/graph.ts";
import { citedBy, type Entry } from "./progress.ts";

export const NODE = { width: 212, height: 88 };
/** The key of the answer's own node. */
export const ANSWER = "answer";

export interface Point {
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  /** Each node's top left corner. */
  corners: Map<string, Point>;
  edges: { from: string; to: string; path: string }[];
}

/** Level at every point, so that an edge leaves and meets its nodes squarely. */
function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const last = points[index - 1];
      return last ? `C${(last.x + x) / 2} ${last.y} ${(last.x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`;
    })
    .join("");
}

/** From left to right, ending in the answer if it rests on any steps. */
export function layOut(entries: Entry[], support: Step[]): Layout {
  const graph = new graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: 14, ranksep: 44, edgesep: 8, marginx: 16, marginy: 16 });
  const used = new Set(support.flatMap(({ depends_on }) => depends_on));
  const nodes = entries.map((entry) => ({
    key: entry.key,
    from: (entry.step ?? entry.rejection).depends_on.flatMap((id) => citedBy(entry, id, entries)?.key ?? []),
  }));
  if (support.length > 0) nodes.push({ key: ANSWER, from: support.map(({ id }) => id).filter((id) => !used.has(id)) });
  const links = nodes.flatMap(({ key, from }) => [...new Set(from)].map((id) => ({ from: id, to: key })));
  for (const { key } of nodes) graph.setNode(key, { ...NODE });
  // Dagre centres a step on its dependants. With the supporting one in their middle, the way to the answer is level.
  const supporting = new Set([ANSWER, ...support.map(({ id }) => id)]);
  const others = links.filter(({ to }) => !supporting.has(to));
  const ordered = [
    ...others.filter((_, index) => index % 2 === 0),
    ...links.filter(({ to }) => supporting.has(to)),
    ...others.filter((_, index) => index % 2 === 1),
  ];
  for (const { from, to } of ordered) graph.setEdge(from, to, {});
  layout(graph);

  const pointOf = (key: string, across: number, down = 0): Point => {
    const { x, y } = graph.node(key) as Point;
    return { x: x + across * NODE.width, y: y + down * NODE.height };
  };
  const edges = links.map(({ from, to }) => {
    const bends = (graph.edge(from, to) as { points: Point[] }).points.slice(1, -1);
    return {
      from,
      to,
      path: curveThrough([pointOf(from, 0.5), ...(bends.length > 1 ? bends : []), pointOf(to, -0.5)]),
    };
  });
  const { width, height } = graph.graph() as { width: number; height: number };
  return { width, height, corners: new Map(nodes.map(({ key }) => [key, pointOf(key, -0.5, -0.5)])), edges };
}
