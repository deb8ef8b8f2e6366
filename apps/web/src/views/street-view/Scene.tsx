import { HAND_HEIGHT_M } from '@wayfield/sim';
import type { LatLon } from '@wayfield/trace-format';
import type { Building } from '@wayfield/world';
import { type RefObject, useMemo } from 'react';
import { dispatch } from '../../actions/tools/toolbox.ts';
import { culpritNow } from '../../derived/explanation.ts';
import { playheadMs, readingsNow } from '../../derived/moment.ts';
import { activeDevice } from '../../derived/scenario.ts';
import { worldNow } from '../../derived/surroundings.ts';
import { useDerived } from '../../state/track.ts';
import { view } from '../../state/view.ts';
import type { Projection } from '../map/paint/projection.ts';
import { Sheet } from '../map/paint/sheet.ts';
import { Buildings, Interior } from './Buildings.tsx';
import { useColours } from './colours.ts';
import { Figure, Phone } from './Figure.tsx';
import { Ground } from './Ground.tsx';
import { useAnchor, useInside } from './hooks.ts';
import { paintLabels } from './labels.ts';
import { Lens } from './Lens.tsx';
import { useLook } from './look.ts';
import { Geofences, Reported, Route } from './Markings.tsx';
import { Others } from './Others.tsx';
import { rayTo } from './rays.ts';
import { heardNow, satellitesNow, type Stance } from './sensed.ts';
import { Links, Rays } from './Signals.tsx';
import { Site } from './site.ts';
import { Sky } from './Sky.tsx';
import { Spans, Underground } from './Spans.tsx';

/** How far the device goes before the frame, the city and the nearest ground are made anew. */
const SLACK_M = { site: 2000, city: 120, ground: 25 };

/** A click on the ground is one on the map: it teleports, extends the route, and so on. */
function clickAt(place: LatLon): void {
  if (view.presenting) return;
  dispatch((tool) => tool.click?.({ place, hits: [], metresPerPixel: 0.1, shift: false }));
}

function Surface({ site, pose, around, closeAround, inside }: SurfaceProps) {
  const { horizon } = useColours();
  const culprit = useDerived(culpritNow);
  return (
    <>
      <Sky />
      <Ground {...{ site, around, closeAround }} onPick={clickAt} />
      <Buildings {...{ site, around }} lit={culprit} opened={inside} />
      {inside && <Interior site={site} building={inside} floorM={site.onFloor(pose).y} />}
      <Spans {...{ site, around }} kind="bridge" />
      <Geofences site={site} />
      <fog attach="fog" args={[horizon, 0, 900]} />
    </>
  );
}

interface SurfaceProps {
  site: Site;
  pose: Stance;
  around: LatLon;
  closeAround: LatLon;
  inside: Building | undefined;
}

export function Scene({
  pose,
  labels,
}: {
  pose: Stance;
  labels: RefObject<HTMLCanvasElement | null>;
}) {
  const world = useDerived(worldNow);
  const origin = useAnchor(pose, SLACK_M.site);
  const around = useAnchor(pose, SLACK_M.city);
  const closeAround = useAnchor(pose, SLACK_M.ground);
  const site = useMemo(() => new Site(origin, world), [origin, world]);
  const colours = useColours();
  const look = useLook();
  const { id, mode: ownMode, follows } = useDerived(activeDevice);
  const { mode = ownMode } = pose;
  const timeMs = useDerived(playheadMs);
  const { fix, truth } = useDerived(readingsNow);
  const satellites = useDerived(satellitesNow);
  const allHeard = useDerived(heardNow);

  const isUnderground = pose.level < 0;
  const antenna = site.onFloor(pose, HAND_HEIGHT_M);
  const inside = useInside(site, antenna);
  const hasRays = look.satellites && !isUnderground;
  const rays = hasRays ? satellites.map((satellite) => rayTo(satellite, antenna, site)) : [];
  const heard = look.transmitters ? allHeard : [];
  function label(projection: Projection): void {
    if (!labels.current) return;
    const sheet = new Sheet(labels.current, projection, colours.map);
    paintLabels(sheet, { site, colours, truth, fix, rays, heard });
  }
  return (
    <>
      <Lens {...{ site, pose, inside }} onAim={label} />
      <hemisphereLight args={['#ffffff', '#6f7890', 3.4]} />
      {isUnderground ? (
        <Underground site={site} around={closeAround} />
      ) : (
        <Surface {...{ site, pose, around, closeAround, inside }} />
      )}
      <Route site={site} around={around} />
      {fix && truth && <Reported site={site} fix={fix} level={pose.level} />}
      {look.from === 'shoulder' ? (
        <Figure {...{ site, pose, mode, timeMs }} isActive />
      ) : (
        <Phone at={antenna} headingDeg={pose.bearingDeg + look.turnDeg} />
      )}
      <Others {...{ site, timeMs }} around={pose} activeId={follows ?? id} />
      <Links {...{ heard, antenna, site }} />
      <Rays rays={rays} />
    </>
  );
}
