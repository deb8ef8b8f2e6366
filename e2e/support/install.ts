import { expect } from '@playwright/test';
import { ROOT, type Terminal } from './command.ts';

export async function succeed(
  terminal: Terminal,
  program: string,
  ...words: string[]
): Promise<string> {
  const { code, stdout, stderr } = await terminal.spawn(program, words).ended;
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

/** The suite runs on a fresh build, which must not be replaced under the other tests. */
export async function packed(terminal: Terminal): Promise<string> {
  const said = await succeed(terminal, 'npm', 'pack', '--ignore-scripts', '--silent', ROOT);
  return `./${said.trim().split('\n').at(-1)}`;
}

export const install = (terminal: Terminal, ...words: string[]) =>
  succeed(terminal, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...words);
