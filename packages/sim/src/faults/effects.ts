import type { EventOf, LatLon, PlatformName } from '@wayfield/trace-format';
import { type Link, OFFLINE } from '../radio/link.ts';
import type { Cue } from './script.ts';
import { COARSE, type FaultKind, type FaultOf } from './schema.ts';

export type Status = Omit<EventOf<'status'>, 'type' | 'device' | 'timeMs'>;

export interface ActiveCue<Kind extends FaultKind = FaultKind> extends Cue {
  fault: FaultOf<Kind>;
  sinceS: number;
  /** Where the device was then. */
  origin: LatLon;
}

/** What lasts beyond the fault that caused it. */
interface Legacy {
  /** To the last prompt. */
  answer: FaultOf<'permission-prompt'>['answer'];
  restarts: number;
  /** Whether the last restart is that of a discarded tab. */
  discarded: boolean;
}

const NO_LEGACY: Legacy = { answer: 'allow', restarts: 0, discarded: false };

/** What the faults that are on come to. It stays the same object until one starts, ends or deepens. */
export interface Effects extends Legacy {
  active: ActiveCue[];
  status: Status;
  /** Whether the app may have no position at all. */
  isBarred: boolean;
  /** Present while it may have an approximate one only. */
  coarse?: typeof COARSE;
  /** Why a provider has no fix. */
  lost: { gnss?: string; network?: string };
  /** Whether satellites go unheard, and not merely unreported. */
  isBlind: boolean;
  /** `wifi`, `ble` or `cell` for all of a kind, else a transmitter's identity. */
  silenced: string[];
  link?: Link;
}

const cellLink = (downKbps: number, upKbps: number, delayMs: number, loss = 0): Link => ({
  online: true,
  via: 'cell',
  downKbps,
  upKbps,
  delayMs,
  loss,
});

/** Round figures typical of each generation, not those of any one network. */
const LINKS: Record<FaultOf<'network'>['condition'], Link> = {
  offline: OFFLINE,
  gprs: cellLink(50, 20, 700),
  edge: cellLink(200, 100, 400),
  '3g': cellLink(1500, 750, 150),
  '4g': cellLink(20_000, 5000, 50),
  lossy: cellLink(1000, 500, 500, 0.1),
};

const UNGRANTED = { none: 'prompt', dismiss: 'dismissed', deny: undefined } as const;

/** Chrome freezes a hidden page after a minute. Safari promises one no time at all. */
const FREEZE_AFTER_S = { android: 60, ios: 0 };

export function stepEffects(
  cues: Cue[],
  before: Effects | undefined,
  second: number,
  place: LatLon,
  platform?: PlatformName,
): Effects {
  const due = cues.filter((cue) => cue.isDue(second, place));
  const earlier = ({ index }: Cue) => before?.active.find((cue) => cue.index === index);
  // A prompt of no length is never open, but it is answered.
  const instant = cues.filter(({ fault }) => fault.forS === 0 && fault.fromS === second);
  const isSame = before?.active.length === due.length && due.every(earlier) && instant.length === 0;
  if (isSame && before.status.locked === lockOf(before.active, second, platform)) return before;
  const active = due.map((cue) => earlier(cue) ?? { ...cue, sinceS: second, origin: place });
  let { answer, restarts, discarded }: Legacy = before ?? NO_LEGACY;
  for (const { fault, index } of [...(before?.active ?? []), ...instant]) {
    const hasEnded = !due.some((cue) => cue.index === index);
    if (fault.kind === 'permission-prompt' && hasEnded) answer = fault.answer;
    if (fault.kind === 'locked' && fault.discard && hasEnded)
      [restarts, discarded] = [restarts + 1, true];
  }
  if (due.some((cue) => cue.fault.kind === 'restart' && !earlier(cue)))
    [restarts, discarded] = [restarts + 1, false];
  const locked = lockOf(active, second, platform);
  return effectsOf(active, { answer, restarts, discarded }, { locked, platform });
}

function lockOf(active: ActiveCue[], second: number, platform: PlatformName = 'android') {
  let locked: Status['locked'];
  for (const { fault, sinceS } of active) {
    if (fault.kind !== 'locked') continue;
    if (second - sinceS >= (fault.freezeAfterS ?? FREEZE_AFTER_S[platform])) return 'frozen';
    locked = 'throttled';
  }
  return locked;
}

export function activeOf<Kind extends FaultKind>({ active }: Effects, kind: Kind) {
  return active.find((cue): cue is ActiveCue & ActiveCue<Kind> => cue.fault.kind === kind);
}

export function isSilenced(effects: Effects | undefined, kind: string, id: string): boolean {
  return (
    effects !== undefined && (effects.silenced.includes(kind) || effects.silenced.includes(id))
  );
}

function effectsOf(
  active: ActiveCue[],
  { answer, restarts, discarded }: Legacy,
  { locked, platform }: Pick<Status, 'locked' | 'platform'>,
): Effects {
  const faults = active.map(({ fault }) => fault);
  const all = <Kind extends FaultKind>(kind: Kind) =>
    faults.filter((fault): fault is FaultOf<Kind> => fault.kind === kind);
  const has = (kind: FaultKind) => all(kind).length > 0;

  const standing = has('permission-revoked') ? 'deny' : has('permission-prompt') ? 'none' : answer;
  const permission = standing === 'allow' || standing === 'approximate';
  const coarse = all('approximate')[0] ?? (standing === 'approximate' ? COARSE : undefined);
  const consent = permission ? coarse && 'approximate' : UNGRANTED[standing];
  const status: Status = {
    location: !has('location-off'),
    permission,
    wifi: !has('wifi-off') && !has('airplane'),
    airplane: has('airplane'),
    foreground: !has('background') && !locked,
    orientation: has('rotation') ? 'landscape' : 'portrait',
    ...(consent && { consent }),
    ...(restarts > 0 && { restarts }),
    ...(discarded && { discarded }),
    ...(locked && { locked }),
    ...(platform && { platform }),
  };
  const hasCell = !status.airplane && !has('cell-off');
  const isCutOff = !status.wifi && !hasCell;
  const switchedOff = status.location ? undefined : 'location off';
  const refused = consent === 'prompt' ? 'acquiring' : 'permission revoked';
  const barred = permission ? switchedOff : refused;
  const outage = (provider: string) =>
    all('outage').some((fault) => fault.provider === 'all' || fault.provider === provider)
      ? 'outage'
      : undefined;
  const links = all('network').map(({ condition }) => LINKS[condition]);
  const slowest = links.sort((a, b) => (a.downKbps ?? 0) - (b.downKbps ?? 0))[0];

  return {
    active,
    answer,
    restarts,
    discarded,
    status,
    isBarred: barred !== undefined,
    coarse,
    lost: {
      gnss: barred ?? outage('gnss'),
      network: barred ?? outage('network') ?? (isCutOff ? 'radios off' : undefined),
    },
    isBlind: !status.location || outage('gnss') !== undefined,
    silenced: [
      ...(status.wifi ? [] : ['wifi']),
      ...(status.airplane ? ['ble'] : []),
      ...(hasCell ? [] : ['cell']),
      ...all('transmitter-down').map(({ id }) => id),
    ],
    link: isCutOff || has('network-blip') ? OFFLINE : slowest,
  };
}
