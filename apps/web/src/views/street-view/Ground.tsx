import type { LatLon } from '@wayfield/trace-format';
import { type Bounds, boundsAround, cornersOf } from '@wayfield/world';
import { memo, useEffect, useMemo, useState } from 'react';
import { PlaneGeometry, Texture, Vector4 } from 'three';
import { mapMaker, mapRevision } from '../../derived/map.ts';
import { isLowGraphics } from '../../state/preferences.ts';
import { useDerived } from '../../state/track.ts';
import type { Palette } from '../map/palette.ts';
import { useColours } from './colours.ts';
import { useDisposal } from './hooks.ts';
import { HAZE, Paint, SUN } from './Paint.tsx';
import type { Site } from './site.ts';

const REACH_M = { ground: 3000, farMap: 700, nearMap: 70 };
const MAP_PX = { low: 1024, high: 2048 };
const HILL_CELLS = 96;

const SHADER = {
  vertexShader: /* glsl */ `
    varying vec3 spot;
    varying float light, steepness;
    void main() {
      spot = position;
      steepness = min(1.0, 20.0 * length(normal.xz));
      light = 1.0 + 0.35 * (dot(normal, ${SUN}) - ${SUN}.y) - 0.3 * length(normal.xz);
      gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: /* glsl */ `
    uniform sampler2D nearMap, farMap;
    uniform vec4 nearBox, farBox;
    uniform vec3 land, outline;
    varying vec3 spot;
    varying float light, steepness;
    ${HAZE}
    vec3 under(vec3 colour, sampler2D map, vec4 box) {
      vec2 uv = (spot.xz - box.xy) / (box.zw - box.xy);
      vec2 margin = min(uv, 1.0 - uv);
      return mix(colour, texture2D(map, uv).rgb, clamp(10.0 * min(margin.x, margin.y), 0.0, 1.0));
    }
    void main() {
      vec3 colour = light * under(under(land, farMap, farBox), nearMap, nearBox);
      float awayM = distance(spot, cameraPosition);
      // A faint grid and contour lines, all 5 m apart, show scale, movement and slope.
      vec3 line = max(1.0 - abs(fract(spot / 5.0) - 0.5) / (fwidth(spot / 5.0) + 1e-6), 0.0);
      float ink = max(max(line.x, line.z) * exp(-awayM / 40.0), line.y * steepness);
      gl_FragColor = vec4(hazy(mix(colour, outline, 0.3 * ink), awayM), 1.0);
    }`,
};

/** Its cells are a few metres wide in the middle and grow outwards. */
function groundGeometry(site: Site, around: LatLon): PlaneGeometry {
  const cells = site.world?.data.terrain ? HILL_CELLS : 8;
  const geometry = new PlaneGeometry(2, 2, cells, cells).rotateX(-Math.PI / 2);
  const positions = geometry.getAttribute('position');
  const middle = site.point(around, 0);
  const spreadM = (share: number) => REACH_M.ground * (0.04 * share + 0.96 * share ** 3);
  for (let index = 0; index < positions.count; index++) {
    const x = middle.x + spreadM(positions.getX(index));
    const z = middle.z + spreadM(positions.getZ(index));
    positions.setXYZ(index, x, site.surfaceM(site.placeOf({ x, z })), z);
  }
  geometry.computeVertexNormals();
  return geometry;
}

const NO_MAP = { texture: new Texture(), bounds: undefined };

/** A square of the map's own painting of streets, parks, water and shadows. */
function useStreetMap(site: Site, around: LatLon, reachM: number, colours: Palette) {
  const [maker, revision] = [useDerived(mapMaker), useDerived(mapRevision)];
  const [{ texture, bounds }, setMap] = useState<{ texture: Texture; bounds?: Bounds }>(NO_MAP);
  const hasMap = Boolean(maker.world ?? maker.planet);
  useEffect(() => {
    if (!hasMap) return undefined;
    let isWanted = true;
    const order = { bounds: boundsAround([around], reachM), colours, density: 1, hasPlanet: true };
    const heightPx = MAP_PX[isLowGraphics() ? 'low' : 'high'];
    void maker.paint({ ...order, heightPx, shadesHills: false }).then((image) => {
      const painted = Object.assign(new Texture(image), { anisotropy: 8, needsUpdate: true });
      if (isWanted) setMap({ texture: painted, bounds: order.bounds });
    });
    return () => void (isWanted = false);
  }, [hasMap, maker, revision, around, reachM, colours]);
  useDisposal(texture);
  if (!bounds || !hasMap) return { texture, box: new Vector4(1e6, 1e6, 2e6, 2e6) };
  const [from, to] = cornersOf(bounds).map((corner) => site.point(corner, 0));
  return { texture, box: new Vector4(from!.x, from!.z, to!.x, to!.z) };
}

interface GroundProps {
  site: Site;
  /** The middles of the coarse and of the fine street map. */
  around: LatLon;
  closeAround: LatLon;
  onPick(place: LatLon): void;
}

const DRAG_FROM_PX = 4;

export const Ground = memo(function Ground({ site, around, closeAround, onPick }: GroundProps) {
  const { ground, horizon, outline } = useColours();
  const geometry = useMemo(() => groundGeometry(site, closeAround), [site, closeAround]);
  useDisposal(geometry);
  const far = useStreetMap(site, around, REACH_M.farMap, ground);
  const near = useStreetMap(site, closeAround, REACH_M.nearMap, ground);
  const maps = { farMap: far.texture, farBox: far.box, nearMap: near.texture, nearBox: near.box };
  return (
    <mesh
      geometry={geometry}
      renderOrder={1}
      onClick={({ delta, point }) => delta < DRAG_FROM_PX && onPick(site.placeOf(point))}
    >
      <Paint shader={SHADER} values={{ ...maps, horizon, outline, land: ground.land }} />
    </mesh>
  );
});
