import type { EFFECT_ON_FIX } from '@wayfield/location';
import type { Fault, FaultOf } from '@wayfield/sim';
import type { Capabilities, Field } from './targets.ts';

type Means = Field | Capabilities['wants'] | NonNullable<Capabilities['alsoCarries']>[number];

/** Fails to compile while the model's table lacks a kind, which the model itself cannot know. */
export type EffectOnFix = (typeof EFFECT_ON_FIX)[Fault['kind']];

const FIELD_OF_EXTREME: Record<FaultOf<'extreme'>['value'], Field> = {
  'null-island': 'position',
  pole: 'position',
  antimeridian: 'position',
  'zero-accuracy': 'accuracy',
  'huge-accuracy': 'accuracy',
  speed: 'speed',
  altitude: 'altitude',
};

/** The faults that an app behind a target will not meet, each described once. */
export function droppedFaults(
  capabilities: Capabilities,
  faults: Fault[],
  describe: (fault: Fault) => string,
): string[] {
  return [...new Set(faults.filter((fault) => !carriesFault(capabilities, fault)).map(describe))];
}

/** Whether an app behind a target meets this fault as what it is. */
export function carriesFault(
  { carries, alsoCarries = [], wants }: Capabilities,
  fault: Fault,
): boolean {
  const means: Means[] = [...carries, ...alsoCarries, wants];
  const has = (...anyOf: Means[]) => anyOf.some((needed) => means.includes(needed));
  switch (fault.kind) {
    case 'noise':
    case 'drift':
    case 'jump':
    case 'shift':
    case 'speed':
    case 'flipping':
      return has('position');
    case 'approximate':
      return has('accuracy');
    case 'outage':
    case 'location-off':
      return has('outage');
    case 'frozen':
      return has(fault.timestamp === 'old' ? 'timestamp' : 'position');
    case 'cached':
      return has(fault.ageS > 0 ? 'timestamp' : 'position');
    case 'late':
    case 'out-of-order':
    case 'clock-skew':
      return has('timestamp');
    case 'repeated':
      return has('every');
    case 'batched':
      return has('every') && has('timestamp');
    case 'missing':
      return has(...fault.fields);
    case 'extreme':
      return has(FIELD_OF_EXTREME[fault.value]);
    case 'permission-revoked':
    case 'permission-prompt':
      return has('permission');
    case 'wifi-off':
      return has('wifi', 'link');
    case 'cell-off':
      return has('cell', 'link');
    case 'transmitter-down':
      return has('wifi', 'cell', 'ble');
    case 'airplane':
    case 'network':
    case 'network-blip':
      return has('link');
    case 'locked':
      return has('background') && (!fault.discard || has('restart'));
    case 'background':
    case 'rotation':
    case 'restart':
    case 'silence':
    case 'errors':
      return has(fault.kind);
  }
}
