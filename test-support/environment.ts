import { fileURLToPath } from 'node:url';

/** No test may find the developer's own devices, tabs or key, or ask a public map service. */
export const TEST_ENVIRONMENT = {
  WAYFIELD_OVERPASS: 'none',
  WAYFIELD_PHOTON: 'none',
  WAYFIELD_TERRARIUM: 'none',
  WAYFIELD_OPENCELLID: 'none',
  WAYFIELD_WIGLE: 'none',
  WAYFIELD_TILES: 'none',
  ADB_SERVER_SOCKET: 'none',
  WAYFIELD_XCRUN: 'none',
  WAYFIELD_PYMOBILEDEVICE3: 'none',
  WAYFIELD_TAB: '0',
  WAYFIELD_STATE_DIR: fileURLToPath(new URL('../node_modules/.cache/test-state', import.meta.url)),
};

/** Test files that send signals, or whose doubles are shell scripts. Windows has neither. */
const POSIX_ONLY = [
  'apps/web/src/model/command.test.ts',
  'packages/targets/src/{android,doctor,ios,programs}/*.test.ts',
  'packages/targets/src/conformance.test.ts',
  'packages/hunt/src/command.test.ts',
  'e2e/{cli-play,cli-record,complaint-guide,farm*,hunt,install}.spec.ts',
];

export const NOT_FOR_THIS_SYSTEM = process.platform === 'win32' ? POSIX_ONLY : [];
