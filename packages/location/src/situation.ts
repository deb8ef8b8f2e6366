// What a phone has to say to an app that asks for its location.

import type { EventOf, Fix } from '@wayfield/trace-format';
import { type Platform, PLATFORMS } from './platforms.ts';
import type { W3cPosition } from './w3c.ts';

/** While `prompt`, the question is open. Once `dismissed`, it was closed without an answer. */
export type Permission = 'granted' | 'approximate' | 'denied' | 'prompt' | 'dismissed';

export interface Position extends W3cPosition {
  fix: Fix;
  /** What WiFi and cells alone give at this time, if that is worse. */
  frugal?: Position;
}

/** An `outage` holds until the next reading. A `timeout` is told once, to those that are overdue. */
export type Reading = Position | 'waiting' | 'outage' | 'timeout';

export interface Situation {
  platform: Platform;
  permission: Permission;
  isLocationOn: boolean;
  foreground: boolean;
  orientation: EventOf<'status'>['orientation'];
  restarts: number;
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

export function isAllowed(permission: Permission): boolean {
  return permission === 'granted' || permission === 'approximate';
}

/** As the Permissions API names it. Runs in the page too. */
export function permissionState(permission: Permission): PermissionState {
  if (permission === 'approximate') return 'granted';
  return permission === 'dismissed' ? 'prompt' : permission;
}
