// The files in which a user says how to get into their app.

import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions } from 'playwright-core';
import { errorLine } from '@wayfield/targets';
import { type Address, decodeText, InputError, MASK } from '@wayfield/trace-format';
import { readInput } from '@wayfield/workspace';
import type { SetUp } from './app.ts';

export async function loadSetUp(path: string): Promise<SetUp> {
  const remedy = 'Write JavaScript like: export default async ({ page, wayfield }) => { … }';
  await readInput(path);
  const script = await import(pathToFileURL(resolve(path)).href).catch((error: unknown) => {
    throw new InputError(`${path} cannot be loaded (${errorLine(error)})`, remedy);
  });
  if (typeof script.default === 'function') return script.default;
  throw new InputError(`${path} does not export a function`, remedy);
}

/** The login in a page's address goes to its server when that asks. The page itself never has it. */
export function loginIn(url: Address): Pick<BrowserContextOptions, 'httpCredentials'> {
  if (/[/:=?#]\*{3}([@:&#]|$)/.test(url.reveal().href)) {
    throw new InputError(`${url} lacks its secret`, `Put that in place of ${MASK}`);
  }
  const login = url.revealLogin();
  return login ? { httpCredentials: { ...login, origin: url.origin } } : {};
}

export async function loadLogin(path: string): Promise<BrowserContextOptions['storageState']> {
  const text = decodeText(await readInput(path));
  try {
    const { cookies, origins = [] } = JSON.parse(text);
    if (Array.isArray(cookies) && Array.isArray(origins)) return { cookies, origins };
  } catch {
    // Refused below.
  }
  throw new InputError(
    `${path} is not a stored login`,
    'Save one with "npx playwright open --save-storage=login.json URL"',
  );
}
