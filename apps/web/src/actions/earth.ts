// Getting from wherever the open scenario is to anywhere on the planet.

import { distanceM, type LatLon } from '@wayfield/trace-format';
import { boundsContain, EARTH, type NamedPlace, widenBounds } from '@wayfield/world';
import { openWorld } from '../derived/files.ts';
import { activeDevice, openCast } from '../derived/scenario.ts';
import { stemFor } from '../model/download-area.ts';
import { isPlayable } from '../model/devices.ts';
import { extendRoute, position } from '../model/route.ts';
import { flyTo, USUAL_TILT_DEG } from '../state/camera.ts';
import { doc } from '../state/document.ts';
import { inform, reportError } from '../state/notices.ts';
import { consentToTiles, planet, planetMap, worldFields } from '../state/planet.ts';
import { useView, view } from '../state/view.ts';
import { editDevice, editScenario } from './edit.ts';
import { newScenario } from './files/open.ts';
import { chooseTool } from './tools/toolbox.ts';

/** Nearer to a world file than this, a waypoint may well be meant for its scenario. */
const OUTSKIRTS_M = 20_000;
const RANGES_M: [RegExp, rangeM: number][] = [
  [/^(continent|ocean|sea)$/, 9_000_000],
  [/^country$/, 1_800_000],
  [/^(state|province)$/, 600_000],
  [/^(city|town|village|hamlet|suburb|quarter|neighbourhood|island|place)$/, 1400],
];

export const moveToEarth = () =>
  editScenario((scenario) => Object.assign(scenario, worldFields(EARTH)));

const isUndrawn = () => !doc.recording && !openCast().some(isPlayable);

/** Whether the planet has a place, and the open world file is nowhere near it. */
export function isBeyondWorld(place: LatLon): boolean {
  const bounds = openWorld()?.bounds;
  return Boolean(planetMap() && bounds && !boundsContain(widenBounds(bounds, OUTSKIRTS_M), place));
}

/** It is called after the last search's result, if that is there. */
export function newScenarioAt(place: LatLon): Promise<void> {
  const { found } = view;
  const isThere = found && found.kind !== 'coordinates' && distanceM(found, place) < OUTSKIRTS_M;
  return newScenario(EARTH, isThere ? stemFor(found.name) : undefined);
}

/** The clicks that have come while a new scenario is being opened. */
let waiting: LatLon[] | undefined;

/**
 * A waypoint far from the open world file begins a route on the planet: in a new scenario, unless
 * nothing is drawn in this one. Says whether it has seen to the waypoint.
 */
export function beginElsewhere(place: LatLon): boolean {
  if (waiting) return waiting.push(place) > 0;
  if (!isBeyondWorld(place)) return false;
  if (isUndrawn()) {
    moveToEarth();
    return false;
  }
  const [places, left] = [(waiting = [place]), doc.path];
  newScenarioAt(place)
    .then(() => {
      editDevice((device) => extendRoute(device, places.map(position)));
      inform(`This is a new scenario, on the Earth. ${left} is as it was.`);
    })
    .catch(reportError)
    .finally(() => (waiting = undefined));
  return true;
}

/** Nothing for a street, a shop or the like, which is a spot to go to. */
export const rangeToShow = ({ kind }: NamedPlace) =>
  RANGES_M.find(([kinds]) => kinds.test(kind))?.[1];

/** Flies there. If the next thing to do there is to draw, it takes up the pen. */
export function visit(place: NamedPlace): void {
  const rangeM = rangeToShow(place) ?? 450;
  const isClose = rangeM < OUTSKIRTS_M;
  useView.setState({ found: place, streetView: false });
  flyTo({ target: place, rangeM, headingDeg: 0, tiltDeg: isClose ? USUAL_TILT_DEG : 0 });
  if (isClose && (isBeyondWorld(place) || !isPlayable(activeDevice()))) chooseTool('route');
}

/** The scenario of a track that was dropped before the user had been asked. */
let unplaced: string | undefined;

/** The planet, if it can be had there. */
export function earthFor(places: LatLon[]): string | undefined {
  const map = planetMap();
  const isCovered = map && places.some((place) => !map.bounds || boundsContain(map.bounds, place));
  return isCovered ? EARTH : undefined;
}

/** The open scenario has no world for want of leave, and gets the planet when that is given. */
export function placeOnceAllowed(): void {
  unplaced = planet.status?.consent === undefined ? doc.path : undefined;
}

export async function answerConsent(isGiven: boolean): Promise<void> {
  await consentToTiles(isGiven);
  if (planetMap() && unplaced === doc.path && !doc.scenario.world) moveToEarth();
  unplaced = undefined;
}
