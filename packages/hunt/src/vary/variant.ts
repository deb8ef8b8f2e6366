import {
  describeFault,
  type Device,
  type Fault,
  type FaultInput,
  type ScenarioInput,
  Simulation,
  type Waypoint,
} from '@wayfield/sim';
import { formatClockTime, type PlatformName } from '@wayfield/trace-format';
import { trimRoute } from '@wayfield/workspace';
import type { Original } from './original.ts';

export interface SeedChange {
  kind: 'seed';
  seed: number;
  receiver: Device['receiver'];
}

/** The lead is another kind of phone. */
export interface PlatformChange {
  kind: 'platform';
  platform: PlatformName;
}

export const ON_IOS: PlatformChange = { kind: 'platform', platform: 'ios' };

export interface RouteChange {
  kind: 'detour' | 'graze';
  /** Where in the route the waypoints go. */
  index: number;
  waypoints: Waypoint[];
  about: string;
}

/** Something that the user of a page does on the way. A scenario cannot hold it. */
export type Step = { fromS: number } & (
  | { kind: 'drag'; way: 'left' | 'right'; forS?: undefined }
  | { kind: 'zoom'; way: 'in' | 'out'; forS?: undefined }
  | { kind: 'twice'; forS?: undefined }
  | { kind: 'pause' | 'leave'; forS: number }
  | { kind: 'toggle' | 'back'; forS: number; times: number }
);

export const STEP_KINDS: readonly Step['kind'][] = [
  'drag',
  'zoom',
  'toggle',
  'pause',
  'twice',
  'leave',
  'back',
];

/** One difference from the original, which can be taken back alone. */
export type Change = SeedChange | PlatformChange | RouteChange | Fault | Step;

/** The seconds that are left out at each end of the run. */
export interface Cut {
  headS: number;
  tailS: number;
}

export interface Variant {
  changes: Change[];
  cut?: Cut;
}

export const isTimed = (change: Change): change is Fault | Step => 'fromS' in change;
export const isStep = (change: Change): change is Step =>
  STEP_KINDS.some((kind) => kind === change.kind);
export const isFault = (change: Change): change is Fault => isTimed(change) && !isStep(change);

export function describeChange(change: Change): string {
  if (isTimed(change)) {
    const isStop = change.kind === 'speed' && change.factor === 0;
    const what = isStep(change) ? describeStep(change) : isStop ? 'a stop' : describeFault(change);
    const lasts =
      change.forS === undefined || change.kind === 'restart' ? '' : ` for ${change.forS} s`;
    return `${what} at ${formatClockTime(change.fromS * 1000)}${lasts}`;
  }
  if (change.kind === 'platform') return change.platform === 'ios' ? 'an iPhone' : 'Android';
  return change.kind === 'seed'
    ? `realistic signal, seed ${change.seed}, ${change.receiver} receiver`
    : change.about;
}

export function describeStep(step: Step): string {
  if (step.kind === 'drag') return 'a drag on the map';
  if (step.kind === 'zoom') return `a zoom ${step.way}`;
  const what = {
    twice: 'Start pressed again',
    pause: 'a pause',
    leave: 'a visit to another page',
    toggle: 'tracking switched off',
    back: 'a step Back',
  }[step.kind];
  return `${what}${'times' in step && step.times > 1 ? ` ${step.times} times` : ''}`;
}

/** The changes as the cut scenario has them: on its clock, and only those that still act. */
export function changesOf({ changes, cut }: Variant): Change[] {
  return changes.flatMap((change): Change[] =>
    isTimed(change) ? earlierBy(change, cut?.headS ?? 0) : [change],
  );
}

export function scenarioOf(original: Original, { changes, cut }: Variant): ScenarioInput {
  const changed = changes.reduce(
    (scenario, change) => withChange(original, scenario, change),
    original.written,
  );
  return cut ? withCut(original, changed, cut) : changed;
}

function withChange(original: Original, scenario: ScenarioInput, change: Change): ScenarioInput {
  const withFault = (fault: FaultInput) => ({
    ...scenario,
    faults: [...(scenario.faults ?? []), fault],
  });
  if (change.kind === 'leave') {
    // A browser keeps the page for Back, frozen as on a locked phone.
    return withFault({ kind: 'locked', fromS: change.fromS, forS: change.forS, freezeAfterS: 0 });
  }
  if (isStep(change)) return scenario;
  if (isFault(change)) return withFault(change);
  if (change.kind === 'platform')
    return withLead(original, scenario, { platform: change.platform });
  if (change.kind === 'seed') {
    const { seed, receiver } = change;
    return withLead(original, { ...scenario, signal: 'realistic', seed }, { receiver });
  }
  return withRoute(
    original,
    scenario,
    original.route.toSpliced(change.index, 0, ...change.waypoints),
  );
}

function withLead({ lead }: Original, scenario: ScenarioInput, fields: Partial<Device>) {
  const devices = scenario.devices?.map((each) =>
    each.id === lead.id ? { ...each, ...fields } : each,
  );
  return { ...scenario, devices };
}

function withRoute(original: Original, scenario: ScenarioInput, route: Waypoint[]): ScenarioInput {
  if (original.lead.route) return withLead(original, scenario, { route });
  const unset = { track: undefined, reading: undefined, fromS: undefined, toS: undefined };
  const fields = { ...unset, as: undefined, route, followStreets: false };
  return withLead(original, { ...scenario, start: original.start }, fields);
}

function withCut(original: Original, whole: ScenarioInput, { headS, tailS }: Cut): ScenarioInput {
  const hasRoute = whole.devices?.some(({ id, route }) => id === original.lead.id && route);
  const uncut =
    hasRoute || original.isRecorded ? whole : withRoute(original, whole, original.route);
  const simulation = new Simulation(original.setupOf(uncut));
  const lead = original.leadIn(simulation.setup);
  const span = { fromMs: headS * 1000, toMs: simulation.durationMs - tailS * 1000 };
  const faults = uncut.faults
    ?.filter(({ fromS = 0 }) => fromS * 1000 < span.toMs)
    .flatMap((fault) => earlierBy(fault, headS));
  const startS = lead.startS && Math.max(0, lead.startS - headS);
  // The satellites stay where they were for the part that is kept.
  const start = new Date(Date.parse(original.start) + span.fromMs).toISOString();
  if (original.isRecorded) {
    const inTrackS = (timeMs: number) =>
      (lead.fromS ?? 0) + Math.max(0, timeMs / 1000 - (lead.startS ?? 0));
    const stretch = { fromS: inTrackS(span.fromMs), toS: inTrackS(span.toMs), startS };
    return withLead(original, { ...uncut, faults, start: uncut.start && start }, stretch);
  }
  const route = trimRoute(lead, span, simulation);
  return withLead(original, { ...uncut, faults, ...(headS > 0 && { start }) }, { route, startS });
}

function earlierBy<Given extends FaultInput | Step>(fault: Given, byS: number): Given[] {
  const { fromS = 0, forS } = fault;
  const lostS = Math.max(0, byS - fromS);
  if (forS !== undefined && forS <= lostS) return [];
  return [{ ...fault, fromS: fromS + lostS - byS, forS: forS && forS - lostS }];
}
