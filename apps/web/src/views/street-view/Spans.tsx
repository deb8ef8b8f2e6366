// The streets that are not on the surface, where the street map cannot show them.

import { distanceM, interpolate, type LatLon } from '@wayfield/trace-format';
import { segmentsOf, SpatialIndex, type Street, type FileWorld } from '@wayfield/world';
import { useMemo } from 'react';
import { BufferGeometry, DoubleSide, Vector3 } from 'three';
import { oncePer } from '../../model/once-per.ts';
import { Outlines } from './Buildings.tsx';
import { useColours } from './colours.ts';
import { useDisposal } from './hooks.ts';
import type { Site } from './site.ts';

const REACH_M = 300;
/** How far one sees through the rock. */
const SIGHT_M = 120;
const RIB_EVERY_M = 4;
const UP = new Vector3(0, 1, 0);

/** Across a span, in half widths and metres up. */
// prettier-ignore
const RIBS = {
  tunnel: [[-1, 0], [-1, 2.2], [-0.9, 2.7], [-0.6, 2.95], [0.6, 2.95], [0.9, 2.7], [1, 2.2], [1, 0]],
  bridge: [[-1, 1.1], [-1, 0], [1, 0], [1, 1.1]],
} as const;
type Kind = keyof typeof RIBS;

const kindOf = ({ level, structure }: Street) => (level < 0 ? 'tunnel' : structure);

const spansOf = oncePer(({ data }: FileWorld) => {
  const pieces = data.streets
    .filter(kindOf)
    .flatMap((street) => segmentsOf(street.points).map((ends) => ({ street, ends })));
  return new SpatialIndex(pieces, ({ ends }) => ends);
});

function shapesOf(site: Site, around: LatLon, kind: Kind) {
  const [deck, frame]: [Vector3[], Vector3[]] = [[], []];
  const near = site.world ? spansOf(site.world).near(around, REACH_M) : [];
  for (const { street, ends } of near.filter((piece) => kindOf(piece.street) === kind)) {
    const halfWidthM = street.access.drive === 'none' ? 2 : 4;
    const ahead = site.point(ends[1], 0).sub(site.point(ends[0], 0));
    const right = ahead.cross(UP).setLength(halfWidthM);
    const steps = Math.max(1, Math.round(distanceM(...ends) / RIB_EVERY_M));
    const middles = Array.from({ length: steps + 1 }, (_, step) =>
      site.onFloor({ ...interpolate(...ends, step / steps), level: street.level }, 0.02),
    );
    const at = (middle: Vector3, across: number, upM = 0) =>
      middle.clone().addScaledVector(right, across).addScaledVector(UP, upM);
    for (const [from, to] of segmentsOf(middles)) {
      deck.push(at(from, -1), at(from, 1), at(to, 1), at(from, -1), at(to, 1), at(to, -1));
      frame.push(...segmentsOf(RIBS[kind].map(([across, upM]) => at(from, across, upM))).flat());
      const [, railM] = RIBS[kind][0];
      for (const side of [-1, 1]) frame.push(at(from, side, railM), at(to, side, railM));
    }
  }
  return {
    deck: new BufferGeometry().setFromPoints(deck),
    frame: new BufferGeometry().setFromPoints(frame),
  };
}

export function Spans({ site, around, kind }: { site: Site; around: LatLon; kind: Kind }) {
  const colours = useColours();
  const { deck, frame } = useMemo(() => shapesOf(site, around, kind), [site, around, kind]);
  useDisposal(deck);
  useDisposal(frame);
  const paint =
    kind === 'tunnel' ? colours.tunnel : { deck: colours.ground.road, frame: colours.outline };
  return (
    <>
      <mesh geometry={deck}>
        <meshBasicMaterial color={paint.deck} side={DoubleSide} />
      </mesh>
      <lineSegments geometry={frame}>
        <lineBasicMaterial color={paint.frame} />
      </lineSegments>
    </>
  );
}

/** The tunnels as open frames, so that junctions show, under a ghost of the buildings above. */
export function Underground({ site, around }: { site: Site; around: LatLon }) {
  const { rock } = useColours().tunnel;
  const above = useMemo(() => site.buildingsNear(around, SIGHT_M), [site, around]);
  return (
    <>
      <Spans site={site} around={around} kind="tunnel" />
      <Outlines site={site} buildings={above} />
      <color attach="background" args={[rock]} />
      <fog attach="fog" args={[rock, 0, SIGHT_M]} />
    </>
  );
}
