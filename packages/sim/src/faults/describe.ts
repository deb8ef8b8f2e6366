import { type Fault, type FaultKind, faultSchema } from './schema.ts';

/** What a kind of fault does, in a few words. */
export function aboutFault(kind: FaultKind): string {
  return faultSchema.options.find(({ shape }) => shape.kind.value === kind)!.description!;
}

/** A fault's kind and settings without its time and place, like `jump 300 m`. */
export function describeFault(fault: Fault): string {
  return [fault.kind, settingOf(fault)].filter(Boolean).join(' ');
}

function settingOf(fault: Fault): string {
  switch (fault.kind) {
    case 'outage':
      return fault.provider === 'all' ? '' : `of ${fault.provider}`;
    case 'noise':
      return `${fault.sigmaM} m${fault.admitted ? '' : ', not admitted'}`;
    case 'drift':
      return `${fault.speedMps} m/s`;
    case 'jump':
      return `${fault.distanceM} m${fault.accuracyM === undefined ? '' : ` ±${fault.accuracyM} m`}`;
    case 'frozen':
      return `with ${fault.timestamp} timestamps`;
    case 'late':
    case 'out-of-order':
      return `by ${fault.delayS} s`;
    case 'repeated':
      return `${fault.times} times`;
    case 'missing':
      return fault.fields.join(', ');
    case 'extreme':
      return fault.value;
    case 'shift':
      return `${Math.round(Math.hypot(fault.eastM, fault.northM))} m`;
    case 'speed':
      return `×${fault.factor}`;
    case 'clock-skew':
      return `${fault.offsetS} s`;
    case 'transmitter-down':
      return fault.id;
    case 'network':
      return fault.condition;
    case 'permission-prompt':
      return fault.forS === undefined && !fault.area ? 'unanswered' : `then ${fault.answer}`;
    case 'approximate':
      return `to ${fault.gridM} m`;
    case 'cached':
      return `${fault.distanceM} m away`;
    case 'flipping':
      return `by ${fault.distanceM} m`;
    case 'batched':
      return `every ${fault.everyS} s`;
    case 'errors':
      return `${fault.error === 'both' ? '' : `(${fault.error}) `}every ${fault.everyS} s`;
    case 'locked':
      return fault.discard ? 'and discarded' : '';
    case 'location-off':
    case 'permission-revoked':
    case 'wifi-off':
    case 'cell-off':
    case 'airplane':
    case 'background':
    case 'rotation':
    case 'network-blip':
    case 'silence':
    case 'restart':
      return '';
  }
}
