// A server with an address for each tile.
import { InputError } from '@wayfield/trace-format';
import { DETAIL_ZOOM } from '@wayfield/world';
import { z } from 'zod';
import { fillTemplate, serviceAt, StatusError } from '../places/download.ts';
import {
  boundsOf,
  checkLayers,
  creditOf,
  dayOf,
  type Metadata,
  metadataSchema,
} from './metadata.ts';
import { askServer, digestOf, type Origin, SERVICE } from './source.ts';

/** As in OpenFreeMap's `/planet/20260112_001001_pt/`. */
const DATED_FOLDER = /\/(20\d{6}(?:_\d{6}\w{0,8})?)\//;

const zoomSchema = z.coerce.number().int().min(0).max(30);
const tileJsonSchema = metadataSchema.extend({
  tiles: z.tuple([z.string().regex(/^(?=.*\{z})(?=.*\{x})(?=.*\{y})/)], z.string()),
  scheme: z.string().optional(),
  minzoom: zoomSchema.default(0),
  maxzoom: zoomSchema.default(DETAIL_ZOOM),
  bounds: z.tuple([z.number(), z.number(), z.number(), z.number()]).catch([-180, -90, 180, 90]),
});

export function templateOrigin(template: string, metadata: Metadata = {}): Origin {
  const { pathname } = new URL(template);
  const date = DATED_FOLDER.exec(pathname)?.[1] ?? dayOf(metadata);
  return {
    about: {
      version: date ?? `undated-${digestOf(pathname + (metadata.version ?? ''), 8)}`,
      isUndated: !date,
      credit: creditOf(metadata),
      minZoom: 0,
      maxZoom: DETAIL_ZOOM,
    },
    read: (id, signal) =>
      askServer(fillTemplate(template, id), { signal }).catch((error: unknown) => {
        // It may mean an empty tile, but just as well a wrong address or an unfinished upload.
        if (!(error instanceof StatusError && error.status === 404)) throw error;
        throw new InputError(
          error.problem,
          'Check WAYFIELD_TILES. A server must answer 204 for an empty tile, or give its bounds in a TileJSON',
        );
      }),
  };
}

export async function tileJsonOrigin(address: string, signal?: AbortSignal): Promise<Origin> {
  const subject = serviceAt(SERVICE, address);
  const json = tileJsonIn(await askServer(address, { signal }), address);
  if (!json) {
    throw new InputError(
      `${subject} sent no TileJSON`,
      'In WAYFIELD_TILES, give the address of the tiles themselves, not of a style or a page',
    );
  }
  checkLayers(json, subject);
  const { about, read } = templateOrigin(json.template, json);
  const [west, south, east, north] = json.bounds;
  const bounds = boundsOf({ west, south, east, north });
  return {
    about: { ...about, minZoom: json.minzoom, maxZoom: json.maxzoom, bounds },
    read: (id, stop) => read(json.scheme === 'tms' ? { ...id, y: 2 ** id.z - 1 - id.y } : id, stop),
  };
}

function tileJsonIn(answer: Uint8Array, address: string) {
  try {
    const json = tileJsonSchema.parse(JSON.parse(new TextDecoder().decode(answer)));
    const template = new URL(json.tiles[0], address).href.replace(/%7B([zxy])%7D/g, '{$1}');
    return /^https?:/.test(template) ? { ...json, template } : undefined;
  } catch {
    return undefined;
  }
}
