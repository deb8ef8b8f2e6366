import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished, type TestContext } from 'vitest';
import { freePort } from '../../../../test-support/gpsd.ts';
import { requireProgram } from '../../../../test-support/programs.ts';
import { QUIET_SWITCHES } from '../chromium/browser.ts';
import { findChromium } from '../chromium/find.ts';
import { findFirefox } from '../firefox/browser.ts';
import { scratchFolder, setEnv } from './open.ts';

/** A Chromium of the user's own, with a debugging port. */
export async function runChromium() {
  const port = await freePort();
  const context = await chromium.launchPersistentContext('', {
    executablePath: await findChromium(),
    args: [
      ...QUIET_SWITCHES,
      `--remote-debugging-port=${port}`,
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
  onTestFinished(() => context.close());
  return { context, page: context.pages()[0], spec: `chromium+attach:127.0.0.1:${port}` };
}

/** Browsers launched from here on send all outside requests to a dead end, which lists them. */
export async function confineChromium() {
  const { port, asked } = await startDeadEnd();
  const command = `exec "${await findChromium()}" --proxy-server=127.0.0.1:${port} "$@"`;
  await wrap('WAYFIELD_CHROMIUM', command);
  return asked;
}

/** As `confineChromium`. */
export async function confineFirefox(test: TestContext) {
  const path = (await findFirefox()) ?? requireProgram(test, 'firefox-esr');
  const { port, asked } = await startDeadEnd();
  const preferences = Object.entries({
    'dns.disabled': true,
    'proxy.type': 1,
    'proxy.http': '127.0.0.1',
    'proxy.http_port': port,
    'proxy.ssl': '127.0.0.1',
    'proxy.ssl_port': port,
    'proxy.failover_direct': false,
    'proxy.allow_bypass': false,
  }).map(([name, value]) => `user_pref("network.${name}", ${JSON.stringify(value)});`);
  await wrap(
    'WAYFIELD_FIREFOX',
    `for word; do [ -f "$word/user.js" ] && echo '${preferences.join('\n')}' >> "$word/user.js"; done
    exec "${path}" "$@"`,
  );
  return asked;
}

/** A display of its own, whose number Xvfb chooses. */
export async function startDisplay(test: TestContext): Promise<void> {
  test.skip(process.platform !== 'linux', 'Only Linux has Xvfb');
  const words = '-displayfd 1 -nolisten tcp -screen 0 1280x1000x24'.split(' ');
  const server = spawn(requireProgram(test, 'Xvfb'), words);
  onTestFinished(() => void server.kill());
  const [number] = await once(server.stdout, 'data');
  setEnv('DISPLAY', `:${String(number).trim()}`);
}

async function wrap(variable: string, script: string) {
  const path = join(scratchFolder(), 'browser');
  await writeFile(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  setEnv(variable, path);
}

async function startDeadEnd() {
  const asked: string[] = [];
  const refuse = (request, connection) => {
    asked.push(request.url);
    connection.destroy();
  };
  const proxy = createServer(refuse).on('connect', refuse);
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return { port: proxy.address().port, asked };
}
