import { Earth, type Loading } from '@wayfield/world';
import { servicesFrom } from './places/services.ts';
import type { Progress } from './progress.ts';
import { openTiles } from './tiles/index.ts';

/** An `Earth` keeps every tile that it has loaded, and its source may move on to a new version. */
const KEPT = { bytes: 200 * 2 ** 20, forMs: 10 * 60_000 };

let last: { key: string; earth: Earth; untilMs: number } | undefined;

/** Each edit of a scenario loads its world again, so the planet is kept for a while. */
export async function openEarth(services = servicesFrom()): Promise<Earth> {
  const key = JSON.stringify(services);
  const nowMs = performance.now();
  if (last?.key !== key || nowMs > last.untilMs || last.earth.sizeBytes > KEPT.bytes) {
    last = { key, earth: new Earth(await openTiles({ services })), untilMs: nowMs + KEPT.forMs };
  }
  return last.earth;
}

export function mapLoading(onProgress?: (progress: Progress) => void): Loading {
  return {
    onProgress: (loaded, wanted) =>
      onProgress?.({
        message: `Loading the map, ${loaded} of ${wanted} tiles`,
        share: loaded / wanted,
      }),
  };
}
