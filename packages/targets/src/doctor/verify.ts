import { setTimeout as delay } from 'node:timers/promises';
import { FIELDS, type Field, type TargetStatus } from '@wayfield/protocol';
import { distanceM, wrap180, type Fix } from '@wayfield/trace-format';
import { Delivery, type DeliveryOptions } from '../delivery/delivery.ts';
import { FIELD_OF_EVENT } from '../fields.ts';
import { resolveSpec } from '../spec.ts';
import type { Arrival, Receipt, Update } from '../target.ts';
import { ignore } from '../waiting.ts';
import { PROBE_S, probeEvents } from './probe.ts';

/**
 * `arrived`: read back as sent. `wrong`: only ever read back as something else. `accepted`: taken,
 * but not read back. `missing`: never taken. `dropped`: not carried.
 */
export type Outcome = 'arrived' | 'wrong' | 'accepted' | 'missing' | 'dropped';

export interface Verification {
  passed: boolean;
  fields: { field: Field; outcome: Outcome; detail?: string }[];
  /** Of the fixes that were read back. */
  medianDelayMs?: number;
  /** As it stood before it was restored. */
  status: TargetStatus;
}

export interface VerifyOptions extends Pick<DeliveryOptions, 'notify' | 'drivers'> {
  signal?: AbortSignal;
  /** How long a second of the probe takes. */
  secondMs?: number;
}

type Finding = Verification['fields'][number];

/** Some platforms round positions to about a metre. */
const POSITION_TOLERANCE_M = 2;
const NUMBERS = [
  { field: 'accuracy', key: 'accuracyM', tolerance: 0.2, unit: ' m' },
  { field: 'altitude', key: 'altitudeM', tolerance: 0.5, unit: ' m' },
  { field: 'altitudeAccuracy', key: 'altitudeAccuracyM', tolerance: 0.2, unit: ' m' },
  { field: 'speed', key: 'speedMps', tolerance: 0.1, unit: ' m/s' },
  { field: 'bearing', key: 'bearingDeg', tolerance: 1, unit: '°' },
] as const;
/** A device may lag behind, so the best finding for a field stands. */
const BEST_FIRST: Outcome[] = ['arrived', 'wrong', 'accepted'];

/** Plays a short run with an outage to a target, and tells what became of each field. */
export async function verifyTarget(
  spec: string,
  options: VerifyOptions = {},
): Promise<Verification> {
  const { signal, secondMs = 1000 } = options;
  const { device = 'phone' } = resolveSpec(spec, options.drivers).spec;
  const findings: Finding[] = [];
  const delaysMs: number[] = [];
  const delivery = await Delivery.open(spec, {
    ...options,
    onReceipt(update, receipt) {
      findings.push(...findingsOf(update, receipt));
      if (receipt.arrived) delaysMs.push(Date.now() - update.unixMs);
    },
  });
  try {
    const interrupted = new Promise((resolve) => signal?.addEventListener('abort', resolve));
    if (!signal?.aborted) await Promise.race([delivery.waitForReceiver(), interrupted]);
    options.notify?.(`Playing ${PROBE_S} seconds, with an outage.`);
    for (let second = 0; second < PROBE_S && !signal?.aborted; second++) {
      const moment = {
        sequence: second,
        timeMs: second * 1000,
        events: probeEvents(second, device),
      };
      delivery.push({ epoch: 0, kind: 'live', speed: 1, ...moment });
      await delay(secondMs, undefined, { signal }).catch(ignore);
    }
    await delivery.flush();
    const { status } = delivery;
    const fields = FIELDS.map((field) => conclude(field, findings, status));
    const hasFault = fields.some(({ outcome }) => outcome === 'wrong' || outcome === 'missing');
    return {
      passed: !hasFault && status.state === 'delivering' && !signal?.aborted,
      fields,
      medianDelayMs: delaysMs.toSorted((a, b) => a - b)[delaysMs.length >> 1],
      status,
    };
  } finally {
    await delivery.close();
  }
}

function conclude(field: Field, findings: Finding[], { capabilities }: TargetStatus): Finding {
  if (!capabilities.carries.includes(field)) return { field, outcome: 'dropped' };
  const own = findings.filter((finding) => finding.field === field);
  const [best] = BEST_FIRST.flatMap(
    (outcome) => own.findLast((one) => one.outcome === outcome) ?? [],
  );
  return best ?? { field, outcome: 'missing' };
}

function findingsOf({ fix, outage, events }: Update, receipt: Receipt): Finding[] {
  const { arrived, confirmed = [], isUnheard } = receipt;
  if (isUnheard) return [];
  const accepted: Field[] = events.flatMap(({ type }) => FIELD_OF_EVENT[type] ?? []);
  if (outage !== undefined) accepted.push('outage');
  if (fix) accepted.push('position', ...NUMBERS.map(({ field }) => field));
  return [
    ...accepted.map((field): Finding => ({ field, outcome: 'accepted' })),
    ...confirmed.map((field): Finding => ({ field, outcome: 'arrived' })),
    ...(fix && arrived ? compare(fix, arrived) : []),
  ];
}

function compare(sent: Fix, arrived: Arrival): Finding[] {
  const finding = (field: Field, isClose: boolean, detail: string): Finding => ({
    field,
    outcome: isClose ? 'arrived' : 'wrong',
    detail,
  });
  const offsetM = distanceM(sent, arrived);
  const numbers = NUMBERS.flatMap(({ field, key, tolerance, unit }) => {
    const [wanted, got] = [sent[key], arrived[key]];
    if (wanted === undefined || got === undefined) return [];
    const error = field === 'bearing' ? wrap180(got - wanted) : got - wanted;
    const detail = `sent ${wanted.toFixed(1)}${unit}, read ${got.toFixed(1)}${unit}`;
    return finding(field, Math.abs(error) <= tolerance, detail);
  });
  const detail = `${offsetM.toFixed(1)} m from what was sent`;
  return [finding('position', offsetM <= POSITION_TOLERANCE_M, detail), ...numbers];
}
