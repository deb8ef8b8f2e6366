import { setImmediate as nextTurn } from 'node:timers/promises';
import { withFindings } from '@wayfield/sim';
import {
  type ByteSource,
  InputError,
  type LatLon,
  readRecording,
  trackOf,
} from '@wayfield/trace-format';
import {
  type Aliases,
  anonymized,
  SurveyReader,
  roleOfFile,
  FileWorld,
  type Bounds,
  boundsAround,
  centreOf,
  checkBounds,
  cornersOf,
  Earth,
  summarizeSurvey,
  withMap,
  type World,
  type WorldData,
} from '@wayfield/world';
import { fileOf, mapLoading } from '../earth.ts';
import { naming } from '../errors.ts';
import { type Input, openInput } from '../input.ts';
import type { WorkContext } from '../places/work-context.ts';
import { type Survey, SURVEY_SERVICES } from './services.ts';

/** Fitting gives way this often, so that a server answers and Ctrl-C is heard. */
const SLICE_MS = 20;
const QUIET_MS = 1000;
/** On earth, how far the area of a survey reaches beyond where it was made. */
const AREA_MARGIN_M = 300;

export interface SurveyOptions {
  /** Else measured transmitters replace all invented ones of their kind. */
  keepInvented?: boolean;
  /** Replaces the names and addresses of measured access points and beacons. */
  anonymize?: boolean;
  /** On earth, the area to survey. By default it is where the surveys were made. */
  bbox?: Bounds;
}

/** A path, the name of a service to download from, an opened file, or a survey as it arrives. */
export type SurveySource = string | Input | Survey;

/** The world with the transmitters of some surveys in it. Writes nothing. */
export async function addSurveys(
  data: WorldData,
  sources: SurveySource[],
  { keepInvented, anonymize }: SurveyOptions,
  context: WorkContext,
  scenery?: World,
): Promise<{ data: WorldData; notices: string[]; added: number; aliases?: Aliases }> {
  const reader = new SurveyReader(data);
  const surveys = await sortOut(sources, reader, context);
  const notices: string[] = [];
  const credits = new Set(data.credit.split('; '));
  for (const { name, credit, open } of surveys) {
    const bytes = await open(data.bounds, context);
    const told = bytes
      ? await naming(name, () => reader.read(untilAborted(bytes, context)))
      : ['It knows of no transmitter here'];
    notices.push(...told.map((notice) => `${name}: ${notice}`));
    if (credit && bytes) credits.add(credit);
  }

  const findings = reader.finish();
  const world = new FileWorld({ ...data, credit: [...credits].join('; ') });
  const fitted = await withFindings(world, findings, {
    keepInvented,
    scenery,
    onFitted: pacer(context),
  });
  return {
    ...(anonymize ? anonymized(fitted.data, data) : { data: fitted.data }),
    notices: [...notices, ...fitted.notices],
    added: findings.length,
  };
}

/** Reads the files that only place scans, and gives the surveys proper. */
async function sortOut(sources: SurveySource[], reader: SurveyReader, context: WorkContext) {
  const surveys: Survey[] = [];
  const others: Input[] = [];
  const asSurvey = (input: Input): Survey => ({ name: input.name, open: () => input.chunks() });
  for (const given of sources) {
    const source =
      typeof given === 'string'
        ? (SURVEY_SERVICES.get(given) ?? (await openInput(given, given, context.onProgress)))
        : given;
    if ('open' in source) surveys.push(source);
    else if (await isSurvey(source)) surveys.push(asSurvey(source));
    else others.push(source);
  }
  // With nothing to place, they were meant as surveys, and that reader names what they lack.
  if (surveys.length === 0) return others.map(asSurvey);
  for (const input of others) await readCompanion(input, reader);
  return surveys;
}

const roleOf = async (input: Input) => roleOfFile((await input.identify()).head);

async function isSurvey(input: Input): Promise<boolean> {
  const role = await roleOf(input);
  return role === 'survey' || role === 'doubtful';
}

async function readCompanion(input: Input, reader: SurveyReader): Promise<void> {
  const { name } = input;
  if ((await roleOf(input)) === 'companion')
    return naming(name, () => reader.readCompanion(input.chunks()));
  const recording = await readRecording(await input.whole(), name).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      `${error.problem}. Nor is it a survey`,
      'Give surveys, and tracks that say where their scans were made',
    );
  });
  await naming(name, () => reader.follow(trackOf(recording)));
}

async function* untilAborted(
  bytes: ByteSource,
  { signal }: WorkContext,
): AsyncGenerator<Uint8Array> {
  for await (const chunk of bytes) {
    signal?.throwIfAborted();
    yield chunk;
  }
}

function pacer({ signal, onProgress }: WorkContext) {
  const startMs = performance.now();
  let deadlineMs = startMs + SLICE_MS;
  return async (share: number) => {
    if (performance.now() < deadlineMs) return;
    const message = `Placing transmitters, ${Math.floor(100 * share)}%`;
    if (deadlineMs > startMs + QUIET_MS) onProgress?.({ message, share });
    await nextTurn();
    signal?.throwIfAborted();
    deadlineMs = performance.now() + SLICE_MS;
  };
}

/** For a world that exists already, a survey that changes nothing is a mistake. */
export async function surveyWorld(
  world: World,
  sources: SurveySource[],
  options: SurveyOptions,
  context: WorkContext,
): ReturnType<typeof addSurveys> {
  const earth = world instanceof Earth ? world : undefined;
  const file = fileOf(world);
  if (file && options.bbox) {
    throw new InputError('A world file has its own area', 'Give --bbox only with earth');
  }
  const data =
    file?.data ?? (await partOf(earth!, options.bbox ?? (await areaOf(sources)), context));
  const result = await addSurveys(data, sources, options, context, earth);
  if (result.added > 0 || sources.length === 0) return result;
  throw new InputError(result.notices[0]!, 'Use a world of the place that was surveyed');
}

async function partOf(earth: Earth, area: Bounds, { onProgress, signal }: WorkContext) {
  checkBounds(area, 'The area to survey');
  if (earth.contains(centreOf(area))) {
    return withMap(() => earth.toSurvey(area), { ...mapLoading(onProgress), signal });
  }
  throw new InputError(`The survey lies outside ${earth.title}`, 'Use tiles of where it was made');
}

/** Round all the positions in the files. */
async function areaOf(sources: SurveySource[]): Promise<Bounds> {
  const corners: LatLon[] = [];
  for (const source of sources) {
    if (typeof source === 'string' ? SURVEY_SERVICES.has(source) : 'open' in source) continue;
    const input = typeof source === 'string' ? await openInput(source) : (source as Input);
    const bounds = await naming(input.name, () => boundsIn(input));
    if (bounds) corners.push(...cornersOf(bounds));
  }
  if (corners.length > 0) return boundsAround(corners, AREA_MARGIN_M);
  throw new InputError('Nothing says where on earth to survey', 'Give the area with --bbox');
}

async function boundsIn(input: Input): Promise<Bounds | undefined> {
  if (await isSurvey(input)) return (await summarizeSurvey(input.chunks())).bounds;
  if ((await roleOf(input)) === 'companion') return undefined;
  return boundsAround(trackOf(await readRecording(await input.whole(), input.name)).points);
}
