// What the map forbids beyond its streets' own access: turns, and passing barriers.
import type { Barrier, RoadUser, Rules, Street, Turn } from '../model.ts';
import { type Extract, type Restriction, select, type Tags } from '../osm/extract.ts';
import { isSet } from '../osm/tag-values.ts';
import { ACCESS_KEYS, admittedBy } from './access.ts';

const ROAD_USERS: RoadUser[] = ['walk', 'bike', 'drive'];

const SOLID = 'fence wall retaining_wall hedge';
const TIGHT = `${SOLID} stile kissing_gate turnstile full-height_turnstile`;
const POSTS = `bollard block cycle_barrier motorcycle_barrier bus_trap sump_buster jersey_barrier
  planter chain rope log debris tank_trap kent_carriage_gap wicket_gate`;
const words = (text: string) => new Set(text.split(/\s+/));
/** Unless a tag lets them through. Any other barrier, such as a gate, is open unless a tag closes it. */
const STOPPED_BY = { walk: words(SOLID), bike: words(TIGHT), drive: words(`${TIGHT} ${POSTS}`) };
/** People and bicycles go round these, whatever they say to all traffic. */
const FOR_CARS = words(`${POSTS} lift_gate swing_gate height_restrictor toll_booth`);

/** `numbers` has the world's number of each OSM node that is on a street. */
export function findRules(extract: Extract, numbers: Map<number, number>): Rules {
  const barriers = select(extract.nodeTags, ({ barrier }) => isSet(barrier)).flatMap(
    ([id, tags]): Barrier | [] => {
      const closedTo = ROAD_USERS.filter((user) => isStopped(user, tags));
      return numbers.has(id) && closedTo.length > 0 ? { node: numbers.get(id)!, closedTo } : [];
    },
  );
  const turns = select(extract.restrictions).flatMap(([, restriction]) =>
    (['no', 'only'] as const).flatMap((kind) => {
      const closedTo = ROAD_USERS.filter((user) => kindFor(user, restriction.tags) === kind);
      return (closedTo.length > 0 ? pathsOf(restriction, extract) : [])
        .filter((path) => path.every((id) => numbers.has(id)))
        .map((path): Turn => ({ kind, nodes: path.map((id) => numbers.get(id)!), closedTo }));
    }),
  );
  return { turns, barriers };
}

/** Those of the rules that lie wholly on some streets. */
export function rulesOn(streets: Street[], { turns, barriers }: Rules): Rules {
  const unseen = new Set([
    ...turns.flatMap(({ nodes }) => nodes),
    ...barriers.map(({ node }) => node),
  ]);
  for (const { nodes } of streets) for (const node of nodes) unseen.delete(node);
  return {
    turns: turns.filter(({ nodes }) => !nodes.some((node) => unseen.has(node))),
    barriers: barriers.filter(({ node }) => !unseen.has(node)),
  };
}

function isStopped(user: RoadUser, tags: Tags): boolean {
  const kind = tags.barrier!;
  const isSpared = user !== 'drive' && FOR_CARS.has(kind);
  const isLocked = tags.locked === 'yes' && !isSpared;
  const isOpen = !STOPPED_BY[user].has(kind) && !isLocked;
  return !admittedBy(isSpared ? { ...tags, access: undefined } : tags, user, isOpen);
}

/** One that holds only at some hours is always kept, since that is lawful at any hour. */
function kindFor(user: RoadUser, tags: Tags): Turn['kind'] | undefined {
  const vehicles = ACCESS_KEYS[user].filter((key) => key !== 'access');
  const excepted = tags.except?.split(/\s*[;,]\s*/) ?? [];
  if (user === 'walk' || vehicles.some((vehicle) => excepted.includes(vehicle))) return undefined;
  const [, only] = tags.type!.split(':');
  const isForAll = only === undefined || only === 'conditional' || vehicles.includes(only);
  const keys = [
    ...vehicles.map((each) => `restriction:${each}`),
    ...(isForAll ? ['restriction'] : []),
  ];
  const value = [...keys, ...keys.map((key) => `${key}:conditional`)]
    .map((key) => tags[key])
    .find(Boolean);
  // A condition that compares is about weight or length, and one "on red" is about waiting.
  if (!value || /[<>]|on_red/.test(value)) return undefined;
  return /^(no|only)_/.exec(value)?.[1] as Turn['kind'] | undefined;
}

/** From the last node before the junction, through it, to the first after it. */
function pathsOf({ from, via, viaNode, to }: Restriction, extract: Extract): number[][] {
  const refsOf = (id: number) => extract.ways.get(id)?.refs ?? [];
  const endsOf = (refs: number[]) => (refs.length > 1 ? [refs, refs.toReversed()] : []);
  return from.flatMap((fromWay) =>
    endsOf(refsOf(fromWay)).flatMap(([junction, before]) => {
      if (viaNode !== undefined && junction !== viaNode) return [];
      const path = [before!, junction!];
      // The ways between may be listed in any order.
      for (let left = via; left.length > 0;) {
        const next = left.find((id) => endsOf(refsOf(id)).some(([end]) => end === path.at(-1)));
        if (next === undefined) return [];
        path.push(
          ...endsOf(refsOf(next))
            .find(([end]) => end === path.at(-1))!
            .slice(1),
        );
        left = left.filter((id) => id !== next);
      }
      if (viaNode === undefined && via.length === 0) return [];
      return to
        .flatMap((id) => endsOf(refsOf(id)))
        .filter(([end]) => end === path.at(-1))
        .map(([, after]) => [...path, after!]);
    }),
  );
}
