import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeText, stemOf } from '@wayfield/trace-format';
import { FileError, writeOutput } from '@wayfield/workspace';
import { Original } from './original.ts';
import { type Choice, Palette } from './palette.ts';
import { type Member, suiteOf } from './suite.ts';

export interface VaryOptions extends Choice {
  count: number;
  seed: number;
  /** The folder to write into. */
  output: string;
}

/**
 * Writes a suite of variants of the scenario or track at `path`, and tells of each file in turn.
 * It writes none if one would replace other contents: variants are committed, and then edited.
 */
export async function* writeSuite(
  path: string,
  { count, seed, output, ...choice }: VaryOptions,
): AsyncGenerator<Member & { file: string }> {
  const original = await Original.open(path);
  const suite = [];
  for (const member of suiteOf(new Palette(original, choice), count, seed)) {
    const label = `${String(suite.length + 1).padStart(String(count).length, '0')}-${member.family}`;
    const file = join(output, `${stemOf(path)}-${label}.scenario.json`);
    const scenario = { ...member.scenario, name: `${original.name}, ${label}` };
    const text = original.textOf(scenario, output);
    await refuseToReplace(file, text);
    suite.push({ member, file, text });
  }
  for (const { member, file, text } of suite) {
    await writeOutput([text], file);
    yield { ...member, file };
  }
}

async function refuseToReplace(file: string, text: string): Promise<void> {
  const there = await readFile(file).then(decodeText, () => text);
  // A formatter or git may have changed the spaces.
  if (there.replace(/\s/g, '') === text.replace(/\s/g, '')) return;
  throw new FileError(
    'conflict',
    `${file} exists, and differs from the new variant`,
    'Delete the old variants, or name another folder with -o',
  );
}
