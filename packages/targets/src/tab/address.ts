// Where the script is. Its name is the key, and the same address takes the page's socket.

import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@wayfield/trace-format';
import { errorLine } from '../error-line.ts';
import { type Endpoint, parseEndpoint, type Service } from '../listening.ts';
import { STATE_FOLDER_REMEDY, stateFolder } from '../state-folder.ts';

export const TABS: Service = { kind: 'tab', name: 'the server for tabs', defaultPort: 4747 };
const SECRET_BYTES = 32;

export function tabEndpoint(address = process.env.WAYFIELD_TAB || undefined): Endpoint {
  return parseEndpoint(TABS, address);
}

/** Each `door` has its own key, so that the tag of one device does not open another's. */
export function scriptName(door: string | number): string {
  return `${createHmac('sha256', secret()).update(`${door}`).digest('hex').slice(0, 32)}.js`;
}

function secret(): Buffer {
  const path = join(stateFolder(), 'tab-key');
  let kept: Buffer;
  try {
    mkdirSync(stateFolder(), { recursive: true, mode: 0o700 });
    try {
      writeFileSync(path, randomBytes(SECRET_BYTES), { flag: 'wx', mode: 0o600 });
    } catch (error) {
      if (!existsSync(path)) throw error;
    }
    kept = readFileSync(path);
  } catch (error) {
    const problem = `The key for tabs could not be kept in ${path} (${errorLine(error)})`;
    throw new InputError(problem, STATE_FOLDER_REMEDY);
  }
  if (kept.length >= SECRET_BYTES) return kept;
  throw new InputError(`${path} is too short to be a key`, 'Delete it, and use the new tag');
}
