// What Appium's `mobile:` commands take, and what becomes of it, on each kind of device.

import type { Field } from '@wayfield/protocol';
import {
  altitudeForApp,
  geoidHeightM,
  round2,
  InputError,
  wrap360,
  type Fix,
} from '@wayfield/trace-format';
import { z } from 'zod';
import type { Arrival } from '../target.ts';
import type { Session } from './session.ts';

const KNOTS_PER_MPS = 3600 / 1852;
const LOCATION_SERVICE = 'io.appium.settings/.LocationService';

const locationSchema = z.object({
  latitude: z.number(),
  longitude: z.number(),
  altitude: z.number().optional(),
});

export interface Platform {
  carries: Field[];
  set(session: Session, fix: Arrival): Promise<unknown>;
  /** The `mobile:` command that reads the position back. */
  getter: string;
  /** Appium Settings answers from a cache, which may be a minute behind. */
  isReadLate?: boolean;
  /** `before` is where the device was when we came, if it could tell. */
  restore(session: Session, before: Arrival | undefined): Promise<unknown>;
}

const androidPhone: Platform = {
  carries: ['position', 'accuracy', 'altitude', 'speed', 'bearing'],
  set: (session, fix) =>
    session.mobile('setGeolocation', {
      ...androidPlace(fix),
      speed: fix.speedMps,
      bearing: fix.bearingDeg && wrap360(Number(fix.bearingDeg.toFixed(2))),
      accuracy: fix.accuracyM,
    }),
  getter: 'getGeolocation',
  isReadLate: true,
  // `resetGeolocation` leaves the service running, and at best forbids it any later position.
  restore: (session) => session.mobile('stopService', { intent: LOCATION_SERVICE }),
};

/** Appium hands the speed to the emulator's console unchanged, and that counts in knots. */
const androidEmulator: Platform = {
  carries: ['position', 'altitude', 'speed'],
  set: (session, fix) =>
    session.mobile('setGeolocation', {
      ...androidPlace(fix),
      speed: fix.speedMps && fix.speedMps * KNOTS_PER_MPS,
    }),
  getter: 'getGeolocation',
  isReadLate: true,
  restore: async (session, before) =>
    before && androidEmulator.set(session, { ...before, speedMps: 0 }),
};

const ios: Platform = {
  carries: ['position'],
  set: (session, { lat, lon }) =>
    session.mobile('setSimulatedLocation', { latitude: lat, longitude: lon }),
  getter: 'getSimulatedLocation',
  restore: (session) => session.mobile('resetSimulatedLocation'),
};

export async function platformOf(session: Session): Promise<Platform> {
  const { platformName, avd, udid, deviceUDID } = await session.capabilities();
  if (/^ios$/i.test(String(platformName))) return ios;
  if (/^android$/i.test(String(platformName))) {
    return avd || /\bemulator\b/i.test(`${udid} ${deviceUDID}`) ? androidEmulator : androidPhone;
  }
  throw new InputError(`This Appium session is for ${platformName}`, 'Use one for Android or iOS');
}

/** Nothing, if the device has no position to tell. */
export async function readBack(session: Session, platform: Platform): Promise<Arrival | undefined> {
  const { data } = locationSchema.safeParse(await session.mobile(platform.getter));
  if (!data) return undefined;
  const place = { lat: data.latitude, lon: data.longitude };
  return data.altitude === undefined
    ? place
    : { ...place, altitudeM: round2(data.altitude - geoidHeightM(place)) };
}

/** Appium rounds up to five decimals, so we round first. Android's altitude is above the ellipsoid. */
function androidPlace(fix: Pick<Fix, 'lat' | 'lon' | 'altitudeM'>) {
  return {
    latitude: Number(fix.lat.toFixed(5)),
    longitude: Number(fix.lon.toFixed(5)),
    altitude: altitudeForApp(fix, 'ellipsoid'),
  };
}
