// The file of known findings: an id at the start of each line, and anything after it.

import { decodeText, InputError } from '@wayfield/trace-format';
import { readInput } from '@wayfield/workspace';
import type { Finding } from './findings.ts';

const ID = /^[\da-f]{6}(-[a-z]+)*$/;

export async function readAccepted(path: string): Promise<string[]> {
  const lines = decodeText(await readInput(path)).split(/\r\n?|\n/);
  return lines.flatMap((line, index) => {
    const id = line.trim().split(/\s/)[0]!.toLowerCase();
    if (id === '' || id.startsWith('#')) return [];
    if (ID.test(id)) return [id];
    throw new InputError(
      `Line ${index + 1} of ${path} does not begin with the id of a finding`,
      "Copy the line from a hunt's findings.txt, or begin a comment with #",
    );
  });
}

export function listOf(findings: Finding[]): string[] {
  return findings.map(({ id, failure: { site, signature, message } }) => {
    // Another seed may come to the same spot by another cause.
    return `${site ? signature : id}  ${message.replace(/\s+/g, ' ')}\n`;
  });
}
