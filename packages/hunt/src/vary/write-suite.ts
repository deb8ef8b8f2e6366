import { join } from 'node:path';
import { stemOf } from '@wayfield/trace-format';
import { writeOutput } from '@wayfield/workspace';
import { Original } from './original.ts';
import { type Choice, Palette } from './palette.ts';
import { type Member, suiteOf } from './suite.ts';

export interface VaryOptions extends Choice {
  count: number;
  seed: number;
  /** The folder to write into. */
  output: string;
}

/** Writes a suite of variants of the scenario or track at `path`, and tells of each file in turn. */
export async function* writeSuite(
  path: string,
  { count, seed, output, ...choice }: VaryOptions,
): AsyncGenerator<Member & { file: string }> {
  const original = await Original.open(path);
  let number = 0;
  for (const member of suiteOf(new Palette(original, choice), count, seed)) {
    const label = `${String(++number).padStart(String(count).length, '0')}-${member.family}`;
    const file = join(output, `${stemOf(path)}-${label}.scenario.json`);
    const scenario = { ...member.scenario, name: `${original.name}, ${label}` };
    await writeOutput([original.textOf(scenario, output)], file);
    yield { ...member, file };
  }
}
