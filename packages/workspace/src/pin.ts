import { counted, InputError } from '@wayfield/trace-format';
import { PIN_SUFFIX, pinBeside, type Pin, type TileSet } from '@wayfield/world';
import { liveTiles, mapLoading } from './earth.ts';
import { naming } from './errors.ts';
import { type LoadOptions, openRunFile } from './load.ts';
import { writeBytes } from './output.ts';
import type { Progress } from './progress.ts';
import { anywhere, besideFile, findPin } from './setup.ts';
import { Pinning } from './tiles/pin.ts';

export interface PinOptions extends LoadOptions {
  /** Starts anew from the map as it is now. Else a pin keeps its version, and only ever grows. */
  refresh?: boolean;
}

/** Writes what a scenario needs of the planet beside it, or else nothing. Gives lines to show. */
export async function pinScenario(
  path: string,
  options: PinOptions = {},
  locate = anywhere,
  onProgress?: (progress: Progress) => void,
): Promise<{ path: string; notices: string[] }> {
  const source = await openRunFile(path, options, locate, onProgress);
  if (source.isPack)
    throw new InputError(`${path} is a pack, which holds its map`, 'Play it as it is');
  let target = pinBeside(path);
  let pinning: Pinning | undefined;
  const setup = await source.setup(async (named) => {
    if (named) target = besideFile(path, named);
    if (!target.endsWith(PIN_SUFFIX)) {
      throw new InputError(
        `${target} would be replaced by a pin`,
        `Give "pin" a name that ends in ${PIN_SUFFIX}`,
      );
    }
    const old = options.refresh ? undefined : await findPin(target, locate);
    pinning = old ? new Pinning(sameMapAs(old, target), old) : new Pinning(await liveTiles());
    return pinning.tiles;
  });
  if (!pinning) {
    throw new InputError(
      `${path} is not on earth, so its map cannot change`,
      'Pin a scenario with "world": "earth", or a track with --world earth',
    );
  }
  const { bytes, tiles, run } = await naming(path, () =>
    pinning!.pin(setup, mapLoading(onProgress)),
  );
  await writeBytes([bytes], await locate(target));
  const size = `${Math.max(0.1, bytes.length / 1e6).toFixed(1)} MB`;
  const done = `Pinned ${counted(tiles, 'tile')} of map ${pinning.tiles.version} in ${target} (${size}). Commit it with ${path}.`;
  return { path: target, notices: [...run.notices, done] };
}

/** The source of tiles, which is opened only if the pin lacks one, and must then be its map. */
function sameMapAs(pin: Pin, name: string): TileSet {
  const describe = ({ version, heights }: TileSet) => `${version}${heights ? ' with hills' : ''}`;
  async function source(): Promise<TileSet> {
    const now = await liveTiles();
    if (describe(now) === describe(pin)) return now;
    throw new InputError(
      `${name} needs more of map ${describe(pin)}, and the source now has ${describe(now)}`,
      'Pin it all anew with "wayfield pin --refresh", which may change its events',
    );
  }
  return {
    ...pin,
    tile: async (id, signal) => (await source()).tile(id, signal),
    heights: pin.heights && {
      credit: pin.heights.credit,
      tile: async (id, signal) => (await source()).heights!.tile(id, signal),
    },
  };
}
