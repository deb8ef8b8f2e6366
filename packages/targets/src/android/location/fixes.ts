import { altitudeForApp } from '@wayfield/trace-format';
import type { AgedFix, Update } from '../../target.ts';

export const PROVIDERS = ['gps', 'network', 'fused'] as const;
type Provider = (typeof PROVIDERS)[number];

/** Android requires an accuracy, and most recorded tracks have none. */
const ASSUMED_ACCURACY_M = 5;

/** Accuracy means 68% on Android too, but its altitude is above the WGS 84 ellipsoid. */
export interface AndroidFix {
  provider: Provider;
  lat: number;
  lon: number;
  accuracyM: number;
  /** How long ago it was measured, by the time since boot, which no fault can skew. */
  ageMs: number;
  /** Likewise by its timestamp. Negative if a fault has set the clock ahead. */
  wallAgeMs: number;
  altitudeM?: number;
  ellipsoidHeightM?: number;
  altitudeAccuracyM?: number;
  speedMps?: number;
  bearingDeg?: number;
}

export function androidFix(fix: AgedFix, provider: Provider): AndroidFix {
  const { lat, lon, ageMs, skewMs = 0, altitudeM, altitudeAccuracyM, speedMps, bearingDeg } = fix;
  return {
    provider,
    lat,
    lon,
    accuracyM: fix.accuracyM ?? ASSUMED_ACCURACY_M,
    ageMs: Math.max(0, ageMs + skewMs),
    wallAgeMs: ageMs,
    altitudeM,
    ellipsoidHeightM: altitudeForApp(fix, 'ellipsoid'),
    altitudeAccuracyM,
    speedMps,
    bearingDeg,
  };
}

/**
 * Deals a run's fixes out to Android's providers. One that the run says nothing of gets the fused
 * fix, so that an imported track reaches an app whichever provider it listens to.
 */
export function fixDealer(): (update: Update) => AndroidFix[] {
  const spokenFor = new Set<Provider>();
  let lastTimeMs = 0;

  return ({ events, fix: fused }) => {
    // After a jump back this may be another run. A jump repeats each provider's last word.
    if (fused && fused.timeMs < lastTimeMs) spokenFor.clear();
    lastTimeMs = fused?.timeMs ?? lastTimeMs;

    const fixes: AndroidFix[] = [];
    for (const event of events) {
      if (!('provider' in event) || event.provider === 'fused') continue;
      const provider = event.provider === 'gnss' ? 'gps' : 'network';
      spokenFor.add(provider);
      if (event.type === 'fix') fixes.push(androidFix(event, provider));
    }
    const unspoken = PROVIDERS.filter((provider) => !spokenFor.has(provider));
    return [...fixes, ...(fused ? unspoken.map((provider) => androidFix(fused, provider)) : [])];
  };
}
