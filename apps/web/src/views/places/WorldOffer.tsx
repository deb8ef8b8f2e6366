import { distanceM } from '@wayfield/trace-format';
import { boundsContain } from '@wayfield/world';
import { Earth } from 'lucide-react';
import { isBeyondWorld, moveToEarth, newScenarioAt } from '../../actions/earth.ts';
import { openNewWorld, useNewWorld } from '../../actions/new-world.ts';
import { isOnEarth, openWorld, setupFiles } from '../../derived/files.ts';
import { plans } from '../../derived/run.ts';
import { activeTool } from '../../derived/scenario.ts';
import { camera } from '../../state/camera.ts';
import { doc } from '../../state/document.ts';
import { reporting } from '../../state/notices.ts';
import { planet, planetMap } from '../../state/planet.ts';
import { derive, useDerived } from '../../state/track.ts';
import { view } from '../../state/view.ts';
import { Button } from '../ui/buttons.tsx';

/** From higher up one is looking round, and not at a place. */
const HIGHEST_RANGE_M = 30_000;
const FAR_FROM_ROUTE_M = 300_000;

const [GET, MOVE, BEGIN] = [
  { label: 'Get a world…', run: () => openNewWorld() },
  { label: 'Use the whole Earth', run: moveToEarth },
  { label: 'New scenario here', run: reporting(() => newScenarioAt(camera.target)) },
];

const OFFERS = {
  empty: { text: 'No streets or buildings here yet.', action: GET },
  openSky: { text: 'This scenario has no world, and plays under an open sky.', action: MOVE },
  outside: { text: 'This scenario’s world ends at the outline.', action: MOVE },
  far: { text: 'The open scenario is far from here.', action: BEGIN },
};

const offer = derive((): keyof typeof OFFERS | undefined => {
  const [world, map, { target }] = [openWorld(), planetMap(), camera];
  const isAsking = planet.status?.server && planet.status.consent === undefined;
  if (!setupFiles() || view.streetView || view.presenting || isAsking) return undefined;
  if (world?.contains(target)) return undefined;
  if (!map || (map.bounds && !boundsContain(map.bounds, target))) return 'empty';
  if (camera.rangeM > HIGHEST_RANGE_M || doc.recording) return undefined;
  // There, the first click of a route begins a new scenario by itself.
  if (isBeyondWorld(target)) return activeTool() === 'route' ? undefined : 'far';
  if (!isOnEarth()) return world ? 'outside' : 'openSky';
  const ends = plans().flatMap(({ legs }) => legs.flatMap((leg) => [leg[0]!, leg.at(-1)!]));
  const isFar = ends.length > 0 && ends.every((end) => distanceM(end, target) > FAR_FROM_ROUTE_M);
  return isFar ? 'far' : undefined;
});

/** Where the scenario's world does not reach, says how to get one that does. */
export function WorldOffer() {
  const kind = useDerived(offer);
  const isOpen = useNewWorld((state) => state.isOpen);
  if (!kind || isOpen) return null;
  const { text, action } = OFFERS[kind];
  return (
    <div className="card banner">
      <Earth />
      <p>{text}</p>
      <Button onClick={action.run}>{action.label}</Button>
    </div>
  );
}
