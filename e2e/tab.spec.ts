import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { generate } from 'selfsigned';
import { freePort } from '../test-support/gpsd.ts';
import { ROOT, shortWalk, type Terminal } from './support/command.ts';
import { test } from './support/editor.ts';

const VITE = join(ROOT, 'node_modules/vite/bin/vite.js');
const REAL = { latitude: 1, longitude: 2 };

const appWith = (word: string) => `
  const id = navigator.geolocation.watchPosition(({ coords }) => {
    document.querySelector('p').textContent = '${word} ' + coords.latitude + ', ' + coords.longitude;
  });
  import.meta.hot?.accept();
  import.meta.hot?.dispose(() => navigator.geolocation.clearWatch(id));`;

/** Over https, and with a policy that allows nothing but its own origin. */
async function writeViteApp(terminal: Terminal, port: number): Promise<void> {
  const { private: key, cert } = await generate(undefined, { keyType: 'ec', algorithm: 'sha256' });
  const headers = { 'content-security-policy': "default-src 'self'" };
  const server = { host: '127.0.0.1', port: await freePort(), https: { key, cert }, headers };
  mkdirSync(join(terminal.folder, 'node_modules'));
  symlinkSync(ROOT, join(terminal.folder, 'node_modules/wayfield'), 'junction');
  terminal.write('package.json', { type: 'module' });
  terminal.write(
    'vite.config.js',
    `import { wayfield } from 'wayfield/vite';
    export default { base: '/app/', plugins: [wayfield({ port: ${port} })], server: ${JSON.stringify(server)} };`,
  );
  terminal.write('index.html', '<p></p><script type="module" src="/main.js"></script>');
  terminal.write('main.js', appWith('At'));
  // Vite does not touch it, as with the HTML that a framework writes.
  terminal.write(
    'public/own.html',
    '<p></p><script type="module" src="@vite/client"></script><script type="module" src="main.js"></script>',
  );
}

test.use({ ignoreHTTPSErrors: true, geolocation: REAL, permissions: ['geolocation'] });

test('a Vite app follows through a hot reload and a restart, and its build has no trace of it @slow', async ({
  terminal,
  page,
  context,
}) => {
  const port = await freePort();
  await writeViteApp(terminal, port);
  const vite = terminal.spawn(process.execPath, [VITE], { NO_COLOR: '1' });
  await expect.poll(() => vite.stdout).toContain('Local');
  const [url] = /https:\S+/.exec(vite.stdout.replaceAll(/\p{Cc}\[\d+m/gu, ''));
  const complaints = [];
  const own = await context.newPage();
  page.on('console', (line) => line.type() === 'error' && complaints.push(line.location().url));
  await Promise.all([page.goto(url), own.goto(`${url}own.html`)]);
  const bothShow = async (text: string) => {
    for (const each of [page, own]) await expect(each.locator('p')).toHaveText(text);
  };
  await bothShow('At 1, 2');
  await page.evaluate('window.isFirstLoad = true');

  const first = terminal.start(`set 10,20 --to tab:${port}`);
  await bothShow('At 10, 20');
  terminal.write('main.js', appWith('Now at'));
  await bothShow('Now at 10, 20');
  first.child.kill('SIGKILL');
  await bothShow('Now at 1, 2');
  await expect(page.locator('wayfield-sign')).toHaveCount(0);

  const second = terminal.start(`set 11,21 --to tab:${port}`);
  await bothShow('Now at 11, 21');
  await expect(page.locator('wayfield-sign')).toHaveCount(1);
  expect(await page.evaluate('window.isFirstLoad')).toBe(true);
  await page.reload();
  await bothShow('Now at 11, 21');
  await second.interrupt();
  await bothShow('Now at 1, 2');
  expect(complaints.filter((where) => !where.includes('favicon'))).toEqual([]);

  expect((await terminal.spawn(process.execPath, [VITE, 'build']).ended).code).toBe(0);
  const built = readdirSync(join(terminal.folder, 'dist'), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(js|html)$/.test(name))
    .map((name) => terminal.read(join('dist', name)));
  expect(built.join()).toContain('watchPosition');
  expect(built.join()).not.toMatch(/wayfield/i);
});

test('the editor gives the tag, and lists the tabs with what each has taken @slow', async ({
  editor,
  terminal,
  browser,
}) => {
  const context = await browser.newContext();
  terminal.write('walk.scenario.json', shortWalk());
  await editor.open('walk.scenario.json', '10,20,900,0,0');
  await editor.tab('Targets');
  await editor.panel.getByRole('button', { name: /Any tab/ }).click();
  await editor.panel.getByRole('form', { name: 'Any tab' }).getByText('Connect').click();
  const tag = await editor.panel.getByText('<script src=').innerText();

  terminal.write(
    'watching.html',
    `${tag}<script>navigator.geolocation.watchPosition(() => {})</script>`,
  );
  terminal.write('idle.html', tag);
  for (const name of ['watching', 'idle'])
    await (await context.newPage()).goto(`file://${terminal.folder}/${name}.html`);
  await editor.button('Play').click();
  await expect(
    editor.panel.getByRole('list', { name: 'Connected tabs' }).getByRole('listitem'),
  ).toHaveText([/watching\.html([2-9]|\d\d+) fixes takenChrome/, /idle\.html0 fixes takenChrome/]);
});
