// A fault stays on its stretch of the way, whenever the device now passes that.

import type { Fault, FaultKind } from '../faults/schema.ts';
import { lastAtOrBefore } from '../last-at-or-before.ts';

/** A moment of the old journey, and when it comes in the new one. In the order of the old. */
export type Pass = { timeMs: number; newMs: number }[];

/** These happen once and take as long as they take. At the very start, they are of the app's launch. */
const MOMENTARY: FaultKind[] = ['restart', 'network-blip', 'cached', 'permission-prompt'];

/** One for each pass. `stretch` is how much longer all now takes at the same pace. */
export function retimedFault(fault: Fault, passes: Pass[], stretch = 1): Fault[] {
  const { fromS, forS, kind } = fault;
  const isMomentary = MOMENTARY.includes(kind);
  if (fromS === 0 && (isMomentary || forS === undefined)) return [fault];
  const endMs = passes[0]!.at(-1)!.timeMs;
  const newEndMs = Math.max(...passes.flatMap((pass) => [pass[0]!.newMs, pass.at(-1)!.newMs]));
  if (fromS * 1000 > endMs) return [{ ...fault, fromS: fromS + seconds(newEndMs - endMs) }];

  const toMs = (fromS + (forS ?? (isMomentary ? 0 : Infinity))) * 1000;
  return passes.map((pass) => {
    const ends = [fromS * 1000, toMs].map((timeMs) => seconds(newMsAt(pass, timeMs)));
    const [startS, endS] = [Math.min(...ends), Math.max(...ends)];
    if (isMomentary) return { ...fault, fromS: startS };
    // It sets the pace itself, so how long it lasts is a cause and no result.
    const isCause = kind === 'speed' && forS !== undefined && toMs < endMs;
    const lastsS = Math.max(1, isCause ? Math.round(forS * stretch) : endS - startS);
    const isOpen = endS >= seconds(newEndMs) && !(kind === 'speed' && fault.factor === 0);
    return { ...fault, fromS: startS, forS: isOpen ? undefined : lastsS } as Fault;
  });
}

const seconds = (timeMs: number) => Math.round(timeMs / 1000);

function newMsAt(pass: Pass, timeMs: number): number {
  const index = Math.max(0, lastAtOrBefore(pass, timeMs));
  const [from, to] = [pass[index]!, pass[index + 1]];
  if (!to) return from.newMs;
  return (
    from.newMs + ((timeMs - from.timeMs) / (to.timeMs - from.timeMs)) * (to.newMs - from.newMs)
  );
}
