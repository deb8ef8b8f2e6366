// What the map and the street view are drawn from.

import { signal } from '@preact/signals-core';
import { type FileWorld, nameInPin, type TileId } from '@wayfield/world';
import { proxy, type Remote } from 'comlink';
import type { Cartographer } from '../engine/atlas/cartographer.ts';
import { cartographer } from '../engine/workers.ts';
import type { PlanetMap } from '../model/planet.ts';
import { reportError } from '../state/notices.ts';
import { fetchTile, planet as tiles, planetMap } from '../state/planet.ts';
import { derive } from '../state/track.ts';
import { earthMap, openPin, openWorld, worldBytes } from './files.ts';

export interface MapMaker extends Pick<
  Remote<Cartographer>,
  'paint' | 'labels' | 'block' | 'search'
> {
  world: FileWorld | undefined;
  planet: PlanetMap | undefined;
  /** Whether the planet's tiles also show it whole, from afar. */
  showsOrbit: boolean;
}

/** Tiles of a closer zoom than this cannot stand in for the view from orbit. */
const LAST_ORBIT_ZOOM = 2;

const lateTiles = signal(0);
let opened: Uint8Array | undefined;

/** With no source of tiles, a pin still shows what it has. */
const drawnMap = derive(() => planetMap() ?? (openPin() && earthMap()));

/** A new one whenever all has to be drawn anew. */
export const mapMaker = derive((): MapMaker => {
  const [world, bytes, worker] = [openWorld(), worldBytes(), cartographer()];
  const [live, pin, planet] = [planetMap(), openPin(), drawnMap()];
  const tile = (id: TileId) =>
    pin && (!live || pin.files.has(nameInPin('tiles', id))) ? pin.tile(id) : fetchTile('tiles', id);
  const onLate = () => void lateTiles.value++;
  const file = bytes && bytes === opened ? 'same' : bytes;
  void worker.open(file, planet, proxy(tile), proxy(onLate), proxy(reportError));
  opened = bytes;
  const showsOrbit = Boolean(live && !live.bounds && live.minZoom <= LAST_ORBIT_ZOOM);
  const { paint, labels, block, search } = worker;
  return { world, planet, showsOrbit, paint, labels, block, search };
});

/** Changes when what has been drawn may lack tiles that can now be had. */
export const mapRevision = derive(() => lateTiles.value + tiles.attempt);

/** The planet's credit names OpenStreetMap too, so a world file's own is added only if it says more. */
export const mapCredit = derive(() => {
  const [own, planets] = [openWorld()?.data.credit, drawnMap()?.credit];
  const isCovered = planets && own && /^© OpenStreetMap contributors(, ODbL)?$/.test(own);
  return [isCovered ? undefined : own, planets, earthMap()?.heightsCredit]
    .filter(Boolean)
    .join(' · ');
});
