import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '@wayfield/trace-format';
import { requireDisplay, type PageSettings } from '../browser/address.ts';
import { errorLine } from '../error-line.ts';
import { findProgram, macPlaces, windowsPlaces } from '../programs/find.ts';
import { startTethered, type TetheredProgram } from '../programs/tethered.ts';
import { ignore, within } from '../waiting.ts';
import { Bidi } from './bidi.ts';

const START_LIMIT_MS = 60_000;
const QUIT_LIMIT_MS = 3000;

export const INSTALL_FIREFOX =
  'Install Firefox 140 or newer (Debian: "apt install firefox-esr"), or set WAYFIELD_FIREFOX';

const PREFERENCES = {
  'permissions.default.geo': 1,
  // No real position, and no calls home.
  'geo.provider.network.url': '',
  'geo.provider.use_geoclue': false,
  'geo.provider.use_corelocation': false,
  'geo.provider.ms-windows-location': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.trr.mode': 5,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
};

export interface OpenFirefox {
  bidi: Bidi;
  close(): Promise<void>;
}

export function findFirefox(): Promise<string | undefined> {
  return findProgram('WAYFIELD_FIREFOX', [
    'firefox',
    'firefox-esr',
    ...macPlaces('Firefox', 'firefox'),
    ...windowsPlaces('Mozilla Firefox/firefox.exe'),
  ]);
}

/** Starts Firefox with a profile of its own, which goes when it does. */
export async function launchFirefox(settings: PageSettings): Promise<OpenFirefox> {
  requireDisplay('firefox', settings);
  const path = await findFirefox();
  if (!path) throw new InputError('Firefox was not found', INSTALL_FIREFOX);
  const profile = await makeProfile(settings);
  let program: TetheredProgram | undefined;
  const cleanUp = async () => {
    await program?.stop();
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    const words = ['--no-remote', '--profile', profile, '--remote-debugging-port', '0'];
    program = await startTethered(path, settings.isHeadless ? ['--headless', ...words] : words, {
      ready: /ws:\/\/\S+(?=\s)/,
      limitMs: START_LIMIT_MS,
      // Release builds obey `services.settings.server` only with this.
      env: { MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    });
    const bidi = await Bidi.connect(`${program.announcement}/session`);
    const alwaysMatch = { unhandledPromptBehavior: { default: 'ignore' } };
    await bidi.call('session.new', { capabilities: { alwaysMatch } });
    return {
      bidi,
      close: () =>
        within(QUIT_LIMIT_MS, bidi.call('browser.close').catch(ignore), ignore).then(cleanUp),
    };
  } catch (error) {
    await cleanUp();
    throw new InputError(
      `Firefox did not start (${errorLine(error)})`,
      `Run ${path} yourself to see why, or set WAYFIELD_FIREFOX to another`,
    );
  }
}

async function makeProfile({ pageUrl }: PageSettings): Promise<string> {
  const profile = await mkdtemp(join(tmpdir(), 'wayfield-firefox-'));
  const preferences = {
    ...PREFERENCES,
    // Geolocation is for secure origins only, which a test server on the local network is not.
    'dom.securecontext.allowlist': pageUrl?.reveal().hostname ?? '',
  };
  const lines = Object.entries(preferences).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  await writeFile(join(profile, 'user.js'), lines.join(''));
  return profile;
}
