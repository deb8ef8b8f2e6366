import type { TilesStatus } from '@wayfield/protocol';
import { FileError, onThread } from '@wayfield/workspace';
import type { Layer } from '@wayfield/world';
import { z } from 'zod';
import { validate } from '../messages.ts';
import { ORDER_LINES, sendOrderLines, whileConnected } from './orders.ts';
import { type Route, route } from './route.ts';

const [text, number] = [z.string(), z.number()];
const index = text.regex(/^\d{1,9}$/, 'Expected a whole number').transform(Number);

const tileIdSchema = z
  .object({ z: index, x: index, y: index })
  .refine((id) => Math.max(id.x, id.y) < 2 ** id.z, 'Expected x and y below 2 to the power of z');

const statusSchema: z.ZodType<TilesStatus> = z.object({
  source: z.enum(['none', 'file', 'server']),
  server: text.optional(),
  consent: z.boolean().optional(),
  map: z
    .object({
      version: text,
      credit: text,
      minZoom: number,
      maxZoom: number,
      heightsCredit: text.optional(),
      bounds: z.object({ west: number, south: number, east: number, north: number }).optional(),
    })
    .optional(),
  problem: text.optional(),
});

export const TILE_ROUTES = [
  route('get /api/tiles', {
    id: 'describeTiles',
    summary: "Where the planet's tiles come from, and whether they may be asked for",
    answer: statusSchema,
    handle: ({ planet }) => planet.status(),
  }),
  route('put /api/tiles/consent', {
    id: 'answerTileConsent',
    summary: 'Allow or refuse requests to the tile server, for good',
    body: z.strictObject({ consent: z.boolean() }),
    answer: statusSchema,
    handle: ({ planet, body }) => planet.answer(body.consent),
  }),
  tileRoute('tiles', {
    id: 'readTile',
    summary: 'A vector tile, which is empty where nothing is',
    answer: 'application/vnd.mapbox-vector-tile',
  }),
  tileRoute('heights', {
    id: 'readHeights',
    summary: 'A Terrarium tile, if the planet has hills',
    answer: 'image/png',
  }),
  route('post /api/pin', {
    id: 'pin',
    summary: 'Keep what a scenario needs of the planet beside it, with lines of progress',
    subject: 'source',
    body: z.strictObject({ path: text, refresh: z.boolean().optional() }),
    answer: ORDER_LINES,
    handle: ({ body: { path, refresh }, workspace, services, response }) =>
      whileConnected(response, async (signal) => {
        const locate = (name: string) => workspace.locate(name);
        await locate(path);
        await sendOrderLines(response, { services, signal }, ({ onProgress }) =>
          onThread((work) => work.pin(path, { refresh }), { locate, signal, onProgress }),
        );
      }),
  }),
];

function tileRoute(
  layer: Layer,
  { id, summary, answer }: Record<'id' | 'summary' | 'answer', string>,
): Route {
  return route(`get /api/${layer}/{z}/{x}/{y}`, {
    id,
    summary,
    answer,
    handle: ({ planet, request, response }) =>
      whileConnected(response, async (signal) => {
        const tile = validate(tileIdSchema, request.params, 'tile');
        const tiles = await planet.tiles();
        const source = layer === 'tiles' ? tiles : tiles.heights;
        if (!source)
          throw new FileError('missing', 'The planet has no hills', 'Set WAYFIELD_TERRARIUM');
        const bytes = await source.tile(tile, signal);
        response.type(answer).set('Cache-Control', 'no-store').end(bytes);
      }),
  });
}
