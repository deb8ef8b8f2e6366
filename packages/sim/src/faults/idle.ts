import { formatClockTime } from '@wayfield/trace-format';
import { transmitterId } from '@wayfield/world';
import type { Setup } from '../simulation/scene.ts';

/** A mistyped id or time would leave a test green that never met its fault. */
export function idleFaultNotices({ scenario, world }: Setup, durationMs: number): string[] {
  const { faults, transmitters, transmittersOff } = scenario;
  const unknownIds = new Set([
    ...transmittersOff.map((id) => id.toLowerCase()),
    ...faults.flatMap((fault) => (fault.kind === 'transmitter-down' ? fault.id : [])),
  ]);
  for (const own of transmitters) unknownIds.delete(transmitterId(own));
  for (const { data } of (unknownIds.size > 0 && world?.coveredRegions()) || []) {
    for (const transmitter of data.transmitters) unknownIds.delete(transmitterId(transmitter));
    if (unknownIds.size === 0) break;
  }
  return [
    ...[...unknownIds].map((id) => `There is no fixed transmitter "${id}" to switch off.`),
    ...faults.flatMap(({ kind, fromS }, index) =>
      fromS * 1000 > durationMs
        ? `faults[${index}] (${kind}) starts after the run has ended at ${formatClockTime(durationMs)}.`
        : [],
    ),
  ];
}
