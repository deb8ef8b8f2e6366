// What the map and the street view are drawn from.

import { signal } from '@preact/signals-core';
import type { FileWorld } from '@wayfield/world';
import { proxy, type Remote } from 'comlink';
import type { Cartographer } from '../engine/atlas/cartographer.ts';
import { cartographer } from '../engine/workers.ts';
import { fetchTile, planet as tiles, planetMap } from '../state/planet.ts';
import { derive } from '../state/track.ts';
import { openWorld, worldBytes } from './files.ts';

export interface MapMaker extends Pick<
  Remote<Cartographer>,
  'paint' | 'labels' | 'block' | 'search'
> {
  world: FileWorld | undefined;
  planet: ReturnType<typeof planetMap>;
}

const lateTiles = signal(0);
let opened: Uint8Array | undefined;

/** A new one whenever all has to be drawn anew. */
export const mapMaker = derive((): MapMaker => {
  const [world, bytes, worker] = [openWorld(), worldBytes(), cartographer()];
  const planet = planetMap();
  const onLate = () => void lateTiles.value++;
  void worker.open(
    bytes && bytes === opened ? 'same' : bytes,
    planet,
    proxy(fetchTile),
    proxy(onLate),
  );
  opened = bytes;
  const { paint, labels, block, search } = worker;
  return { world, planet, paint, labels, block, search };
});

/** Changes when what has been drawn may lack tiles that can now be had. */
export const mapRevision = derive(() => lateTiles.value + tiles.attempt);

/** The planet's credit names OpenStreetMap too, so a world file's own is added only if it says more. */
export const mapCredit = derive(() => {
  const [own, planets] = [openWorld()?.data.credit, planetMap()?.credit];
  const isCovered = planets && own && /^© OpenStreetMap contributors(, ODbL)?$/.test(own);
  return [isCovered ? undefined : own, planets].filter(Boolean).join(' · ');
});
