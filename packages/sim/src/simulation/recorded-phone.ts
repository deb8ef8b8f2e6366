import { type EventOf, kindOf, type Provider, type TraceEvent } from '@wayfield/trace-format';
import { type Key, keyOf } from '@wayfield/world';
import { type Effects, stepEffects } from '../faults/effects.ts';
import { changesBetween } from '../faults/events.ts';
import { type Cue, cuesFor } from '../faults/script.ts';
import { EMPTY_STREAM, passThrough } from '../faults/stream.ts';
import { stepGeofences, type Visits } from '../geofences.ts';
import { lastAtOrBefore } from '../last-at-or-before.ts';
import type { Motion } from '../motion/pose.ts';
import { ONLINE } from '../radio/link.ts';
import type { Device, Scenario } from '../scenario/schema.ts';
import { isNews, type PhoneState } from './phone.ts';
import type { Answer } from './providers.ts';

/** What a recorded phone remembers in the stead of an epoch. Replaced, never changed. */
export interface Replay {
  effects?: Effects;
  visits?: Partial<Record<'truth' | 'fix', Visits>>;
}

type Report = EventOf<'fix'> | EventOf<'no-fix'>;

/** One device that gives a recording's own events, through the scenario's faults and geofences. */
export class RecordedPhone {
  readonly device: Device;
  readonly motion: Motion;
  readonly #scenario: Scenario;
  readonly #events: TraceEvent[];
  readonly #providers: Provider[];
  readonly #cues: Cue[];
  readonly #key: Key;
  readonly #endMs: (timeMs: number) => number;

  constructor(
    scenario: Scenario,
    device: Device,
    motion: Motion,
    events: TraceEvent[],
    endMs: (timeMs: number) => number,
  ) {
    this.device = device;
    this.motion = motion;
    this.#scenario = scenario;
    this.#events = events;
    this.#endMs = endMs;
    this.#providers = [...new Set(events.filter(isReport).map(({ provider }) => provider))];
    this.#cues = cuesFor(scenario, device.id);
    this.#key = keyOf(scenario.seed, device.id, 'faults');
  }

  /** Passes the moment `state.nextMs`, and adds its events to `out`. */
  step(state: PhoneState, out: TraceEvent[]): void {
    const timeMs = state.nextMs;
    const { id: device, emit, platform } = this.device;
    const wanted: Partial<Record<string, number | boolean>> = { ...emit, 'no-fix': emit.fix };
    const add = (event: TraceEvent) => {
      if (wanted[event.type] !== false) {
        state.newest.set(kindOf(event), event);
        out.push(event);
      }
      this.#crossings(state, event).forEach(add);
    };

    const hasFaults = this.#cues.length > 0;
    const isTick = hasFaults && timeMs % 1000 === 0;
    if (isTick || (platform && timeMs === 0)) this.#changes(state).forEach(add);
    const next = lastAtOrBefore(this.#events, timeMs) + 1;
    const recorded = this.#events.slice(lastAtOrBefore(this.#events, timeMs - 1) + 1, next);
    const nextSecondMs = hasFaults ? timeMs + 1000 - (timeMs % 1000) : Infinity;
    const nextMs = Math.min(nextSecondMs, this.#events[next]?.timeMs ?? Infinity);
    const isLast = nextMs > this.#endMs(timeMs);
    const deliver = (provider: Provider, answer?: Answer) => {
      for (const event of this.#deliver(state, provider, answer, isLast)) add(event);
    };
    for (const event of recorded) {
      if (hasFaults && isReport(event)) deliver(event.provider, answerOf(event));
      else add({ ...event, device, ...(event.type === 'status' && platform && { platform }) });
    }
    // Faults go on between two recorded fixes: they start, end, and let go of what they held.
    for (const provider of this.#providers) {
      const hasReported = recorded.some((event) => isReport(event) && event.provider === provider);
      if (hasFaults && (isTick || isLast) && !hasReported) deliver(provider);
    }
    state.nextMs = nextMs;
  }

  #changes(state: PhoneState): TraceEvent[] {
    const [timeMs, before] = [state.nextMs, state.replay?.effects];
    const effects = stepEffects(
      this.#cues,
      before,
      timeMs / 1000,
      this.motion.poseAt(timeMs),
      this.device.platform,
    );
    if (effects === before) return [];
    state.replay = { ...state.replay, effects };
    const device = this.device.id;
    const changes = changesBetween(before, effects, { cues: this.#cues, device, timeMs });
    if (before && effects.link === before.link) return changes;
    return [...changes, { type: 'link', device, timeMs, ...(effects.link ?? ONLINE) }];
  }

  *#deliver(
    state: PhoneState,
    provider: Provider,
    recorded: Answer | undefined,
    isLast: boolean,
  ): Generator<TraceEvent> {
    const [timeMs, effects] = [state.nextMs, state.replay!.effects!];
    // A recording has no scans for its fused fix to fall back on.
    const reason = effects.lost[provider === 'network' ? provider : 'gnss'];
    const { stream, answers } = passThrough(
      state.streams?.[provider] ?? EMPTY_STREAM,
      reason ? { reason } : recorded,
      { effects, timeMs, key: this.#key, isLast },
    );
    state.streams = { ...state.streams, [provider]: stream };
    const source = { device: this.device.id, timeMs, provider };
    for (const answer of answers) {
      if (!('reason' in answer)) yield { type: 'fix', ...source, ...answer };
      else if (isNews(answer, provider, state.newest.get(provider))) {
        yield { type: 'no-fix', ...source, reason: answer.reason };
      }
    }
  }

  /** Only a trace knows the truth, so most recordings cross geofences by fix alone. */
  #crossings(state: PhoneState, event: TraceEvent): TraceEvent[] {
    const { geofences } = this.#scenario;
    const isPlace = event.type === 'truth' || (event.type === 'fix' && event.provider === 'fused');
    if (!isPlace || geofences.length === 0) return [];
    const { type: basis, device, timeMs } = event;
    const before = state.replay?.visits;
    const moment = { basis, place: event, second: timeMs / 1000 };
    const { visits, crossings } = stepGeofences(geofences, before?.[basis] ?? [], moment);
    state.replay = { ...state.replay, visits: { ...before, [basis]: visits } };
    return crossings.map((crossing) => ({ type: 'geofence', device, timeMs, ...crossing }));
  }
}

function isReport(event: TraceEvent): event is Report {
  return event.type === 'fix' || event.type === 'no-fix';
}

function answerOf(report: Report): Answer {
  if (report.type === 'no-fix') return { reason: report.reason, isRepeated: true };
  const { type: _type, device: _device, timeMs: _timeMs, provider: _provider, ...fix } = report;
  return fix;
}
