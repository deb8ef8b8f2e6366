import { z } from 'zod';

export const latSchema = z.number().min(-90).max(90);
export const lonSchema = z.number().min(-180).max(180);
export const macAddressSchema = z.string().regex(/^[0-9a-f]{2}(:[0-9a-f]{2}){5}$/);
export const PLATFORM_NAMES = ['android', 'ios'] as const;
export const providerSchema = z.enum(['gnss', 'network', 'fused']);

export const cellIdentitySchema = z.object({
  radio: z.enum(['gsm', 'umts', 'lte', 'nr']),
  mcc: z.string().regex(/^\d{3}$/),
  mnc: z.string().regex(/^\d{2,3}$/),
  area: z.int().nonnegative(),
  cellId: z
    .int()
    .nonnegative()
    .lt(2 ** 36),
});

const altitudeM = z.number().describe('Above sea level (EGM96)');
const speedMps = z.number().nonnegative();
const bearingDeg = z.number().min(0).lt(360).describe('Clockwise from true north');
const vector = z.tuple([z.number(), z.number(), z.number()]);

function event<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({
    type: z.literal(type),
    device: z.string(),
    timeMs: z.int().nonnegative().describe('From the start of the trace to delivery'),
    ...shape,
  });
}

export const eventSchema = z.discriminatedUnion('type', [
  event('truth', {
    lat: latSchema,
    lon: lonSchema,
    altitudeM,
    speedMps,
    bearingDeg,
    level: z.int().describe('Below 0: a tunnel. 0: the street. Above 0: a floor'),
  }),
  event('fix', {
    provider: providerSchema,
    lat: latSchema,
    lon: lonSchema,
    altitudeM: altitudeM.optional(),
    speedMps: speedMps.optional(),
    bearingDeg: bearingDeg.optional(),
    accuracyM: z.number().nonnegative().optional().describe('Radius at 68%'),
    altitudeAccuracyM: z.number().nonnegative().optional().describe('At 68%'),
    recordedAbove: z
      .enum(['sea-level', 'ellipsoid'])
      .optional()
      .describe('The datum of the recording that it is from. An app gets the altitude in that'),
    measuredMs: z.int().optional().describe("The fix's own timestamp, if it is late"),
    skewMs: z.int().optional().describe('How much a wrong clock has added to measuredMs'),
  }),
  event('no-fix', { provider: providerSchema, reason: z.string() }),
  event('sky', {
    satellites: z.array(
      z.object({
        id: z.string().describe('System letter (G, E, R, C, J) and number, like G05'),
        azimuthDeg: bearingDeg,
        elevationDeg: z.number().min(-90).max(90),
        cn0DbHz: z.number().optional().describe('Absent when the satellite is not tracked'),
        used: z.boolean(),
        path: z.enum(['direct', 'reflected', 'blocked']),
      }),
    ),
  }),
  event('wifi', {
    accessPoints: z.array(
      z.object({
        bssid: macAddressSchema,
        ssid: z.string(),
        frequencyMhz: z.number(),
        rssiDbm: z.number(),
        joined: z.boolean().optional(),
      }),
    ),
  }),
  event('ble', {
    beacons: z.array(
      z.object({
        address: macAddressSchema,
        name: z.string().optional(),
        uuid: z.string().optional(),
        major: z.int().optional(),
        minor: z.int().optional(),
        rssiDbm: z.number(),
      }),
    ),
  }),
  event('cell', {
    cells: z.array(
      cellIdentitySchema.extend({
        signalDbm: z.number().describe('RSRP for LTE and NR, RSCP for UMTS, RSSI for GSM'),
        serving: z.boolean(),
        pci: z.int().optional(),
        rsrqDb: z.number().optional(),
        sinrDb: z.number().optional(),
        bars: z.int().min(0).max(4).optional(),
      }),
    ),
  }),
  event('link', {
    online: z.boolean(),
    via: z.enum(['wifi', 'cell']).optional(),
    downKbps: z.number().optional(),
    upKbps: z.number().optional(),
    delayMs: z.number().optional().describe('Round trip'),
    loss: z.number().min(0).max(1).optional().describe('Share of packets lost'),
  }),
  event('motion', {
    accelerationMps2: vector.describe('Right, forward, up; gravity included'),
    rotationRadPerS: vector.describe('About the same axes, counter-clockwise'),
    magneticFieldUt: vector,
    headingDeg: bearingDeg.describe('Compass heading, clockwise from magnetic north'),
    pressureHpa: z.number(),
    steps: z.int().nonnegative(),
  }),
  event('geofence', {
    id: z.string(),
    transition: z.enum(['enter', 'exit', 'dwell']),
    basis: z.enum(['truth', 'fix']),
  }),
  event('status', {
    location: z.boolean().describe('Whether location is switched on'),
    permission: z.boolean().describe('Whether the app may know the position'),
    wifi: z.boolean(),
    airplane: z.boolean(),
    foreground: z.boolean(),
    orientation: z.enum(['portrait', 'landscape']),
    consent: z
      .enum(['prompt', 'dismissed', 'approximate'])
      .optional()
      .describe('The user has yet to answer, has closed the prompt, or allows coarse fixes only'),
    restarts: z.int().nonnegative().optional().describe('The app restarts when this grows'),
    discarded: z.boolean().optional().describe('The last restart is that of a discarded tab'),
    locked: z
      .enum(['throttled', 'frozen'])
      .optional()
      .describe("The screen is off, and this has become of a page's timers"),
    platform: z.enum(PLATFORM_NAMES).optional().describe('Whose browser and modules answer'),
  }),
  event('fault', {
    index: z.int().nonnegative().describe("In the scenario's faults"),
    kind: z.string(),
    active: z.boolean(),
  }),
]);

export const headerSchema = z.object({
  format: z.literal('wayfield-trace'),
  version: z.literal(1),
  start: z.iso.datetime({ offset: true }),
  release: z.string().optional().describe('The Wayfield release that wrote the trace'),
  seed: z.int().optional(),
  signal: z.enum(['perfect', 'realistic']).optional(),
  world: z
    .object({
      name: z.string(),
      hash: z.string(),
      version: z.string().optional().describe("Of the planet's map"),
      credit: z.string().optional(),
    })
    .optional(),
  devices: z.array(z.string()).optional(),
  platforms: z
    .record(z.string(), z.enum(PLATFORM_NAMES))
    .optional()
    .describe('Of the devices that have one, for a browser that starts before their events'),
});

export type TraceHeader = z.infer<typeof headerSchema>;
export type TraceEvent = z.infer<typeof eventSchema>;
export type EventType = TraceEvent['type'];
export type EventOf<Type extends EventType> = Extract<TraceEvent, { type: Type }>;

export type PlatformName = (typeof PLATFORM_NAMES)[number];
export type Truth = EventOf<'truth'>;
export type Fix = EventOf<'fix'>;
export type Datum = NonNullable<Fix['recordedAbove']>;
export type NoFix = EventOf<'no-fix'>;
export type Provider = Fix['provider'];
export type CellIdentity = z.infer<typeof cellIdentitySchema>;
export type SatelliteReading = EventOf<'sky'>['satellites'][number];
export type AccessPointReading = EventOf<'wifi'>['accessPoints'][number];
export type BeaconReading = EventOf<'ble'>['beacons'][number];
export type CellReading = EventOf<'cell'>['cells'][number];

export interface Trace {
  header: TraceHeader;
  events: TraceEvent[];
}

/** Of the run's first device, if none is named. */
export function platformOf(
  { devices, platforms = {} }: TraceHeader,
  device = devices?.[0] ?? '',
): PlatformName | undefined {
  return Object.hasOwn(platforms, device) ? platforms[device] : undefined;
}
