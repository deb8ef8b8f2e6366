import { type LatLon, RAD_PER_DEG } from '@wayfield/trace-format';
import type { FileWorld } from '@wayfield/world';
import {
  CustomHeightmapTerrainProvider,
  EllipsoidTerrainProvider,
  GeographicTilingScheme,
  type TerrainProvider,
} from 'cesium';

const SAMPLES = 33;

/** How high the map's ground is drawn. */
export type Ground = (place: LatLon) => number;

/** A flat world lies on the ellipsoid itself, where drawing and picking are cheapest. */
export const FLAT: Ground = () => 0;

export function groundOf(world: FileWorld | undefined): Ground {
  return world?.data.terrain ? ({ lat, lon }) => world.groundM({ lat, lon }) : FLAT;
}

export const inDegrees = (latRad: number, lonRad: number): LatLon => ({
  lat: latRad / RAD_PER_DEG,
  lon: lonRad / RAD_PER_DEG,
});

/** Unless it knows that every tile exists, Cesium spends frames on each level above the camera's. */
export function terrainOf(ground: Ground): TerrainProvider {
  const provider = ground === FLAT ? new EllipsoidTerrainProvider() : heightmapOf(ground);
  return Object.assign(provider, { getTileDataAvailable: () => true });
}

function heightmapOf(ground: Ground) {
  const tilingScheme = new GeographicTilingScheme();
  return new CustomHeightmapTerrainProvider({
    tilingScheme,
    width: SAMPLES,
    height: SAMPLES,
    callback(x, y, level) {
      const { west, north, width, height } = tilingScheme.tileXYToRectangle(x, y, level);
      return Float32Array.from({ length: SAMPLES ** 2 }, (_, index) => {
        const [down, across] = [Math.floor(index / SAMPLES), index % SAMPLES];
        const lat = north - (height * down) / (SAMPLES - 1);
        return ground(inDegrees(lat, west + (width * across) / (SAMPLES - 1)));
      });
    },
  });
}
