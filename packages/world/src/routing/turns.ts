// Turn restrictions, as a search meets them: each is a path of vertices that is banned or required.
import type { Turn } from '../model.ts';
import type { Vertex } from './graph.ts';

/** A restriction that a way has followed up to `path[at]`. */
export interface Following {
  path: Vertex[];
  isOnly: boolean;
  at: number;
}

export const NONE: readonly Following[] = [];

/** Puts each restriction on the vertex at which it begins to count, if all its streets are open. */
export function addTurns(turns: Turn[], byNode: Map<number, Vertex>): void {
  for (const { nodes, kind } of turns) {
    const path = nodes.flatMap((node) => byNode.get(node) ?? []);
    if (path.length < nodes.length) continue;
    (path[1]!.turns ??= []).push({ path, isOnly: kind === 'only', at: 1 });
  }
}

/** Those that bind whoever has followed `before`, and has now come to `to`. */
export function followingAt(from: Vertex, to: Vertex, before = NONE): readonly Following[] {
  if (!to.turns && before.length === 0) return NONE;
  return [
    ...before.filter((each) => goesOn(each, to)).map((each) => ({ ...each, at: each.at + 1 })),
    ...(to.turns ?? []).filter(({ path }) => path[0] === from),
  ];
}

/** Whether a restriction has more to say after `next`. */
export function goesOn({ path, at }: Following, next: Vertex): boolean {
  return path[at + 1] === next && at + 2 < path.length;
}

export function isBanned(following: readonly Following[], next: Vertex): boolean {
  if (following.length === 0) return false;
  const leadsThere = ({ path, at }: Following) => path[at + 1] === next;
  const required = following.filter(({ isOnly }) => isOnly);
  return (
    (required.length > 0 && !required.some(leadsThere)) ||
    following.some((each) => !each.isOnly && leadsThere(each) && !goesOn(each, next))
  );
}
