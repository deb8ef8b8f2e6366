import { describeFault, type Fault } from '@wayfield/sim';
import type { RouteProfile } from './route-profile.ts';
import { type Change, describeChange, isFault } from './variant.ts';

const endS = ({ fromS, forS = Infinity }: Fault) => fromS + forS;
const lengthOf = ({ forS = Infinity }: Fault) =>
  forS < 10 ? 'blink' : forS < 60 ? 'short' : 'long';

/**
 * What a change tries, as labels that it may share with others: its kind, its setting, that
 * setting's length, the situations it meets and the kinds it overlaps among the changes `beside` it.
 */
export function traitsOf(change: Change, profile: RouteProfile, beside: Change[]): string[] {
  const { kind } = change;
  if (change.kind === 'seed') return [kind, change.receiver];
  if (!isFault(change)) return [kind, describeChange(change)];
  const setting = describeFault(change);
  const overlapping = beside
    .filter(isFault)
    .filter(
      (other) => other !== change && other.fromS < endS(change) && change.fromS < endS(other),
    );
  return [
    kind,
    `${setting} set`,
    `${setting} ${lengthOf(change)}`,
    ...profile.situations(change.fromS, change.forS ?? Infinity).map((each) => `${kind} ${each}`),
    ...overlapping.map((other) => [kind, other.kind].sort().join(' with ')),
  ];
}

/** The first of the items with the highest score. */
export function best<Item>(items: Item[], scoreOf: (item: Item) => number): Item {
  const scores = items.map(scoreOf);
  return items[scores.indexOf(Math.max(...scores))]!;
}
