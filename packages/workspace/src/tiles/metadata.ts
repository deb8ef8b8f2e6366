// What a TileJSON and a PMTiles archive both say of their tiles.
import { InputError } from '@wayfield/trace-format';
import type { Bounds } from '@wayfield/world';
import { z } from 'zod';

/** The schema's and the data's licences ask for these, whatever the source says. */
const OWED_CREDITS = {
  OpenMapTiles: '© OpenMapTiles',
  OpenStreetMap: '© OpenStreetMap contributors',
};
const ENTITIES: Record<string, string> = { copy: '©', '#169': '©', amp: '&', nbsp: ' ' };
const SCHEMA_LAYERS = ['transportation', 'building'];

export const OTHER_SCHEMA = 'Name vector tiles of the OpenMapTiles schema in WAYFIELD_TILES';

const text = z.string().optional().catch(undefined);

export const metadataSchema = z.object({
  attribution: text,
  version: text,
  'planetiler:osm:osmosisreplicationtime': text,
  vector_layers: z
    .array(z.object({ id: z.string() }))
    .optional()
    .catch(undefined),
});

export type Metadata = z.infer<typeof metadataSchema>;

/** The day of the OpenStreetMap data, if Planetiler noted it. */
export function dayOf(metadata: Metadata): string | undefined {
  return /^2\d{3}-\d\d-\d\d/.exec(metadata['planetiler:osm:osmosisreplicationtime'] ?? '')?.[0];
}

/** As plain text. */
export function creditOf({ attribution = '' }: Metadata): string {
  const own = attribution
    .slice(0, 2000)
    .replace(/<[^>]*>/g, ' ')
    .replace(/&(#?\w+);/g, (all, name: string) => ENTITIES[name] ?? all);
  const owed = Object.entries(OWED_CREDITS).filter(([name]) => !own.includes(name));
  return [own, ...owed.map(([, credit]) => credit)].join(' ').replace(/\s+/g, ' ').trim();
}

export function checkLayers({ vector_layers: layers }: Metadata, subject: string): void {
  if (!layers?.length || layers.some(({ id }) => SCHEMA_LAYERS.includes(id))) return;
  throw new InputError(
    `${subject} has tiles of another schema, with no layer "transportation" or "building"`,
    OTHER_SCHEMA,
  );
}

/** Nothing for the whole planet, or for a box that was never filled in. */
export function boundsOf(bounds: Bounds): Bounds | undefined {
  const { west, south, east, north } = bounds;
  const isPlanet = east - west > 359.9 && north - south > 170;
  return isPlanet || south >= north ? undefined : bounds;
}
