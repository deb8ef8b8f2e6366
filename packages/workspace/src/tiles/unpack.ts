import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { InputError } from '@wayfield/trace-format';
import { MAX_TILE_BYTES } from '@wayfield/world';
import { errorCode } from '../errors.ts';
import { REMEDY } from './source.ts';

/** Plain web servers send gzipped tiles without saying so. No tile begins as gzip does. */
export async function unpackTile(bytes: Uint8Array): Promise<Uint8Array> {
  if (bytes[0] !== 0x1f) return bytes;
  return promisify(gunzip)(bytes, { maxOutputLength: MAX_TILE_BYTES }).catch((cause: unknown) => {
    const fault =
      errorCode(cause) === 'ERR_BUFFER_TOO_LARGE'
        ? `unpacks to over ${MAX_TILE_BYTES / 2 ** 20} MB`
        : 'is cut off or damaged';
    throw new InputError(`Its gzip data ${fault}`, REMEDY, { cause });
  });
}
