import { counted, distanceM } from '@wayfield/trace-format';
import {
  type Finding,
  type Transmitter,
  transmitterId,
  transmitterSchema,
  type FileWorld,
  withMap,
  type World,
  type WorldData,
} from '@wayfield/world';
import { loudest } from './estimate.ts';
import { type CellDraft, fitCells } from './fit-cells.ts';
import { fitShortRange } from './fit-short-range.ts';

/** An access point or beacon that was heard this far from where it was loudest has moved. */
const FARTHEST_HEARD_M = 1000;
const USUAL_MHZ = { gsm: 900, umts: 2100, lte: 1800, nr: 3500 };
const NAMES = { wifi: 'access point', ble: 'beacon', cell: 'cell' };
const BAND_DEG = 0.01;

export interface FitOptions {
  /** Else measured transmitters replace all invented ones of their kind. */
  keepInvented?: boolean;
  /** What the signals pass through, if the file does not hold that itself. */
  scenery?: World;
  /** Awaited between transmitters, so that a caller can do other work, or cancel by throwing. */
  onFitted?: (share: number) => void | Promise<void>;
}

/** The world's data with the surveyed transmitters and their measurements in it. */
export async function withFindings(
  world: FileWorld,
  findings: Finding[],
  { keepInvented = false, scenery = world, onFitted }: FitOptions = {},
): Promise<{ data: WorldData; notices: string[] }> {
  const fixed = findings.filter((finding) => !hasMoved(finding));
  const drafts = fixed.map((finding) => ({ finding, draft: draftOf(finding) }));
  const fitted = new Map<string, Transmitter>();
  for (const fit of jobsFor(drafts, scenery)) {
    for (const transmitter of await withMap(fit))
      fitted.set(transmitterId(transmitter), transmitter);
    await onFitted?.(fitted.size / drafts.length);
  }

  const measurements = { ...world.data.measurements };
  const added = drafts.map(({ draft, finding }) => {
    const id = transmitterId(draft);
    if (finding.measurements.length > 0) measurements[id] = finding.measurements;
    return fitted.get(id)!;
  });
  const kinds = new Set(added.map(({ kind }) => kind));
  const isReplaced = (old: Transmitter) =>
    fitted.has(transmitterId(old)) ||
    (!keepInvented && old.source === 'invented' && kinds.has(old.kind));
  const kept = world.data.transmitters.filter((old) => !isReplaced(old));
  const data = {
    ...world.data,
    transmitters: [...kept, ...added],
    ...(Object.keys(measurements).length > 0 && { measurements }),
  };

  const notices = [...kinds].map((kind) => {
    const ofKind = (all: Transmitter[]) => all.filter((each) => each.kind === kind);
    const gone = ofKind(world.data.transmitters).filter(
      (old) => old.source === 'invented' && isReplaced(old),
    );
    const instead = gone.length > 0 ? `, in place of ${counted(gone.length, 'invented one')}` : '';
    return `Added ${counted(ofKind(added).length, NAMES[kind])}${instead}`;
  });
  const moved = findings.length - fixed.length;
  if (moved > 0)
    notices.push(`Left out ${counted(moved, 'transmitter')} that moved, as hotspots do`);
  return { data, notices };
}

function hasMoved({ traits, site, measurements }: Finding): boolean {
  if (traits.kind === 'cell' || site) return false;
  const home = loudest(measurements);
  return measurements.some((measurement) => distanceM(home!, measurement) > FARTHEST_HEARD_M);
}

/** At the best place known before fitting, with the usual values for all that is unknown. */
function draftOf({ traits, format, site, hint, measurements }: Finding): Transmitter {
  const { lat, lon } = site ?? hint ?? measurements[0]!;
  const usual = traits.kind === 'cell' && { frequencyMhz: USUAL_MHZ[traits.radio] };
  const known = Object.entries(traits).filter(([, value]) => value !== undefined);
  return transmitterSchema.parse({
    ...usual,
    ...Object.fromEntries(known),
    lat,
    lon,
    source: format,
  });
}

/** From south to north in bands, because buildings are indexed a few kilometres at a time. */
function jobsFor(drafts: { draft: Transmitter; finding: Finding }[], world: World) {
  const bandOf = ({ lat }: Transmitter) => Math.floor(lat / BAND_DEG);
  const sorted = drafts.toSorted(
    ({ draft: a }, { draft: b }) => bandOf(a) - bandOf(b) || a.lon - b.lon,
  );
  const masts = new Map<string, CellDraft[]>();
  const jobs: (() => Transmitter[])[] = [];
  for (const { draft, finding } of sorted) {
    if (draft.kind !== 'cell') {
      jobs.push(() => [fitShortRange(draft, finding, world)]);
      continue;
    }
    // The upper bits of an LTE cell's id number its base station.
    const sharesMast = draft.radio === 'lte' && !finding.site && finding.measurements.length > 0;
    const mast = sharesMast
      ? `${draft.mcc}-${draft.mnc}-${draft.cellId >> 8}`
      : transmitterId(draft);
    const cells = masts.get(mast) ?? [];
    if (cells.push({ draft, finding }) === 1) jobs.push(() => fitCells(cells, world));
    masts.set(mast, cells);
  }
  return jobs;
}
