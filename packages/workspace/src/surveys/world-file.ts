import { encodeWorld } from '@wayfield/world';
import { writeOutput } from '../output.ts';
import type { WorkContext } from '../places/work-context.ts';
import { anywhere, findWorld } from '../setup.ts';
import { type SurveyOptions, surveyWorld } from './add-surveys.ts';

/** Adds surveys to the planet, a bundled world or a world file, and writes the result. Gives notices. */
export async function surveyWorldFile(
  world: string,
  sources: string[],
  options: SurveyOptions & { output?: string },
  context: WorkContext,
): Promise<string[]> {
  const before = await findWorld(world, world, anywhere, context.services);
  const { data, notices } = await surveyWorld(before, sources, options, context);
  await writeOutput([encodeWorld(data)], options.output);
  return notices;
}
