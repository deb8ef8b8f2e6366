// Which streets belong to a network worth snapping to. An extract is full of scraps: a courtyard
// whose gate is private, a one-way street that leaves the map.
import { type Edge, type Graph, mayArrive, mayLeave, otherEnd, type Vertex } from './graph.ts';

/** `one-way-trap`: joined to a network, but with no way back to it, or no way in. */
export type Standing = 'network' | 'one-way-trap' | 'island';

/** A component this long is a network even when it is not the map's longest: a town on an island. */
export const NETWORK_LENGTH_M = 5000;

export function standings(graph: Graph): (edge: Edge) => Standing {
  const joined = inNetwork(
    graph,
    label(graph.vertices, () => true),
  );
  // Kosaraju's algorithm: strong components are floods against the traffic, last finished first.
  const mutual = inNetwork(graph, label(finishingOrder(graph).reverse(), mayArrive));
  return (edge) => (mutual(edge) ? 'network' : joined(edge) ? 'one-way-trap' : 'island');
}

/** Floods from each vertex in turn, and labels what it reaches with that vertex's index. */
function label(order: Vertex[], mayFollow: (edge: Edge, end: Vertex) => boolean): Int32Array {
  const labels = new Int32Array(order.length).fill(-1);
  for (const root of order) {
    const pending = [root];
    for (let vertex; (vertex = pending.pop());) {
      if (labels[vertex.index] !== -1) continue;
      labels[vertex.index] = root.index;
      for (const edge of vertex.edges) {
        if (mayFollow(edge, vertex)) pending.push(otherEnd(edge, vertex));
      }
    }
  }
  return labels;
}

/** Vertices in the order that a depth-first search with the traffic is done with them. */
function finishingOrder({ vertices }: Graph): Vertex[] {
  const finished: Vertex[] = [];
  const seen = new Uint8Array(vertices.length);
  for (const root of vertices) {
    const path = seen[root.index] ? [] : [root];
    while (path.length > 0) {
      const vertex = path.at(-1)!;
      seen[vertex.index] = 1;
      const onward = vertex.edges.find(
        (edge) => !seen[otherEnd(edge, vertex).index] && mayLeave(edge, vertex),
      );
      if (onward) path.push(otherEnd(onward, vertex));
      else finished.push(path.pop()!);
    }
  }
  return finished;
}

function inNetwork({ edges }: Graph, labels: Int32Array): (edge: Edge) => boolean {
  const within = ({ from, to }: Edge) => labels[from.index] === labels[to.index];
  const lengthsM = new Float64Array(labels.length);
  for (const edge of edges.filter(within)) lengthsM[labels[edge.from.index]!]! += edge.lengthM;
  const longestM = lengthsM.reduce((a, b) => Math.max(a, b), 0);
  const enoughM = Math.min(NETWORK_LENGTH_M, longestM / 2);
  return (edge) => within(edge) && lengthsM[labels[edge.from.index]!]! >= enoughM;
}
