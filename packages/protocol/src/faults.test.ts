import { FAULT_KINDS, faultSchema } from '@wayfield/sim';
import { describeTarget } from '@wayfield/targets';
import { expect, test } from 'vitest';
import { carriesFault } from './faults.ts';

const RADIO = 'wifi-off cell-off transmitter-down airplane network';
const PAGE_ONLY = 'permission-prompt errors restart locked';

test.each([
  ['chromium+link+every:3000', 'transmitter-down'],
  ['firefox:3000', `repeated ${RADIO} network-blip batched`],
  ['nmea:10110', `permission-revoked ${RADIO} background rotation network-blip ${PAGE_ONLY}`],
  [
    'android+link+app',
    'repeated permission-revoked background rotation permission-prompt batched errors restart locked',
  ],
])('%s drops only %s', (spec, dropped) => {
  const { capabilities } = describeTarget(spec);
  const faultOf = (kind) =>
    faultSchema.parse({ kind, ...(kind === 'transmitter-down' && { id: '' }) });
  expect(FAULT_KINDS.filter((kind) => !carriesFault(capabilities, faultOf(kind))).join(' ')).toBe(
    dropped,
  );
});
