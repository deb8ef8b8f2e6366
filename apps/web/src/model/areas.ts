import type { Geofence, Scenario, WrittenScenario } from '@wayfield/sim';

/** A circle, or else a polygon. */
export type Area = Omit<Geofence, 'id' | 'dwellS'>;

/** The things that can have an area of their own. */
export type AreaOwner = { kind: 'geofence' | 'fault' | 'crowd'; index: number };

export function areaOf(scenario: WrittenScenario, { kind, index }: AreaOwner): Area | undefined {
  if (kind === 'geofence') return scenario.geofences[index];
  const area = (kind === 'fault' ? scenario.faults : scenario.crowds)[index]?.area;
  return typeof area === 'string' ? undefined : area;
}

/** Faults go on naming the geofence. */
export function changeGeofence({ geofences, faults }: Scenario, index: number, changed: Geofence) {
  for (const fault of faults) if (fault.area === geofences[index]!.id) fault.area = changed.id;
  geofences[index] = changed;
}

/** A fault in the geofence keeps its shape as an area of its own. */
export function removeGeofence({ geofences, faults }: Scenario, index: number): void {
  const { id, polygon, lat = 0, lon = 0, radiusM = 1 } = geofences.splice(index, 1)[0]!;
  for (const fault of faults) {
    if (fault.area === id) fault.area = polygon ? { polygon } : { lat, lon, radiusM };
  }
}
