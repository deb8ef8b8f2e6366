import { partsOf, type SpecParts, type TargetStatus } from '@wayfield/protocol';
import { type Device, isMember } from '@wayfield/sim';

export const launchesBrowser = ({ kind, options }: SpecParts) =>
  ['chromium', 'firefox'].includes(kind) && !('attach' in options);

/** The page that a browser target has opened by itself. */
export function pageOf(spec: string): string | undefined {
  const parts = partsOf(spec);
  return (launchesBrowser(parts) && parts.address) || undefined;
}

export const phoneSpec = (page: string) => `chromium+headless+phone:${page}`;

/**
 * The members of crowds that the panel or a target is about, or nothing if a target takes them all.
 * A seek costs the bridge as many runs as it simulates devices.
 */
export function membersWanted(
  cast: Device[],
  active: Device,
  targets: Pick<TargetStatus, 'device' | 'capabilities'>[],
): string[] | undefined {
  if (targets.some(({ device, capabilities }) => capabilities.everyDevice && !device))
    return undefined;
  const wanted = new Set([cast[0]!.id, active.id, ...targets.map(({ device }) => device)]);
  return cast.flatMap((device) => (isMember(device) && wanted.has(device.id) ? device.id : []));
}
