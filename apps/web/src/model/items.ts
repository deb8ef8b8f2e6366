// Finds in one version of a document what was picked in another.

import type { WrittenScenario } from '@wayfield/sim';
import { transmitterId } from '@wayfield/world';
import { type AreaOwner, areaOf } from './areas.ts';
import { castKeys, keysOf } from './keys.ts';
import type { Hit } from './tool.ts';

export type Selection =
  { kind: 'waypoint'; index: number } | AreaOwner | { kind: 'transmitter'; id: string };

type Listed = Exclude<Selection['kind'], 'transmitter'> | 'device';

/** A scenario, and the device whose waypoints are meant. */
export interface Version {
  scenario: WrittenScenario;
  deviceIndex: number;
}

function keysIn({ scenario, deviceIndex }: Version, kind: Listed): string[] {
  if (kind === 'device') return castKeys(scenario);
  return keysOf(kind === 'waypoint' ? scenario.devices[deviceIndex]?.route : scenario[`${kind}s`]);
}

/** Nothing if the item is gone. */
export function indexLater(kind: Listed, index: number, then: Version, now: Version) {
  const found = keysIn(now, kind).indexOf(keysIn(then, kind)[index]!);
  return found < 0 ? undefined : found;
}

/** One that the scenario did not have is the world's, whose identity stays. */
function idLater(id: string, { scenario: then }: Version, { scenario: now }: Version) {
  const key = keysOf(then.transmitters)[then.transmitters.map(transmitterId).indexOf(id)];
  if (key === undefined) return id;
  const transmitter = now.transmitters[keysOf(now.transmitters).indexOf(key)];
  return transmitter && transmitterId(transmitter);
}

/** The same object if the item is where it was. */
export function selectionLater<Picked extends Selection>(
  picked: Picked,
  then: Version,
  now: Version,
): Picked | undefined {
  if (picked.kind === 'transmitter') {
    const id = idLater(picked.id, then, now);
    return id === picked.id ? picked : id === undefined ? undefined : { ...picked, id };
  }
  const index = indexLater(picked.kind, picked.index, then, now);
  return index === picked.index ? picked : index === undefined ? undefined : { ...picked, index };
}

/** Nothing if what the pointer was on is gone. */
export function hitLater(hit: Hit, then: Version, now: Version): Hit | undefined {
  if (hit.kind === 'fix') return hit;
  if (hit.kind === 'transmitter') {
    const id = idLater(transmitterId(hit.transmitter), then, now);
    const own = now.scenario.transmitters.find((each) => transmitterId(each) === id);
    return id === undefined ? undefined : { ...hit, transmitter: own ?? hit.transmitter };
  }
  const waypointLater = (index: number) => indexLater('waypoint', index, then, now);
  const index = indexLater(hit.kind === 'leg' ? 'waypoint' : hit.kind, hit.index, then, now);
  if (index === undefined) return undefined;
  switch (hit.kind) {
    case 'device':
      return { ...hit, index };
    case 'leg':
      return waypointLater(hit.index - 1) === index - 1 ? { ...hit, index } : undefined;
    case 'waypoint': {
      // An end that has moved otherwise than the waypoint would take other points along.
      const end = (was: number) =>
        waypointLater(was) === was + index - hit.index ? was + index - hit.index : index;
      return { ...hit, index, span: [end(hit.span[0]), end(hit.span[1])] };
    }
    default: {
      const [was, area] = [areaOf(then.scenario, hit), areaOf(now.scenario, { ...hit, index })];
      const isSameShape = area && area.polygon?.length === was?.polygon?.length;
      return isSameShape ? { ...hit, index } : undefined;
    }
  }
}
