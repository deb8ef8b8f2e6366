// What a phone has to say to an app that asks for its location.

import type { EventOf, Fix, PlatformName } from '@wayfield/trace-format';
import { type Platform, PLATFORMS } from './platforms.ts';
import type { W3cPosition } from './w3c.ts';

/** While `prompt`, the question is open. Once `dismissed`, it was closed without an answer. */
export type Permission = 'granted' | 'approximate' | 'denied' | 'prompt' | 'dismissed';

export interface Position extends W3cPosition {
  fix: Fix;
  /** What WiFi and cells alone give at this time, if that is worse. */
  frugal?: Position;
  /** The satellites have no fix, so this is one of WiFi and cells. */
  isFallback?: boolean;
}

/**
 * An `outage` is an error of the system's, and `lost` a want of signal, which not every platform
 * tells of. Both hold until the next reading. A `timeout` is told once, to those that are overdue.
 */
export type Reading = Position | 'waiting' | 'lost' | 'outage' | 'timeout';

export interface Situation {
  platform: Platform;
  permission: Permission;
  isLocationOn: boolean;
  foreground: boolean;
  orientation: EventOf<'status'>['orientation'];
  /** What has become of a page while the screen is off. */
  locked?: EventOf<'status'>['locked'] | 'discarded';
  restarts: number;
  /** Whether the last restart is that of a discarded tab. */
  wasDiscarded?: boolean;
  /** With none, the network is left as it is by itself. */
  link?: EventOf<'link'>;
  reading: Reading;
  /** Tells a new reading from an equal one that was shown before. */
  serial: number;
}

export const NO_FIX_YET: Situation = {
  platform: PLATFORMS.w3c,
  permission: 'granted',
  isLocationOn: true,
  foreground: true,
  orientation: 'portrait',
  restarts: 0,
  reading: 'waiting',
  serial: 0,
};

/** Before the first event of a device whose platform is known. */
export function noFixYetOn(name: PlatformName | undefined): Situation {
  return { ...NO_FIX_YET, platform: PLATFORMS[name ?? 'w3c'] };
}

export function isAllowed(permission: Permission): boolean {
  return permission === 'granted' || permission === 'approximate';
}
