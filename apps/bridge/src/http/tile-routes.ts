import type { TilesStatus } from '@wayfield/protocol';
import { z } from 'zod';
import { validate } from '../messages.ts';
import { whileConnected } from './orders.ts';
import { route } from './route.ts';

const VECTOR_TILE = 'application/vnd.mapbox-vector-tile';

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
  route('get /api/tiles/{z}/{x}/{y}', {
    id: 'readTile',
    summary: 'A vector tile, which is empty where nothing is',
    answer: VECTOR_TILE,
    handle: ({ planet, request, response }) =>
      whileConnected(response, async (signal) => {
        const id = validate(tileIdSchema, request.params, 'tile');
        const bytes = await (await planet.tiles()).tile(id, signal);
        response.type(VECTOR_TILE).set('Cache-Control', 'no-store').end(bytes);
      }),
  }),
];
