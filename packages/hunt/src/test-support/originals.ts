import { parseScenario, Simulation } from '@wayfield/sim';
import { Original } from '../vary/original.ts';

/** A walk of some four minutes due north under an open sky, with a stop in a geofence half way. */
export function northWalk(changes = {}) {
  const route = [
    { lat: 10, lon: 20 },
    { lat: 10.0013, lon: 20, dwellS: 30 },
    { lat: 10.0026, lon: 20 },
  ];
  return {
    format: 'wayfield-scenario',
    version: 1,
    devices: [{ id: 'phone', followStreets: false, route }],
    geofences: [{ id: 'stop', lat: 10.0013, lon: 20, radiusM: 30 }],
    ...changes,
  };
}

export function originalOf(written = northWalk()) {
  const run = new Simulation({ scenario: parseScenario(written) });
  return new Original('walk.scenario.json', written, run);
}
