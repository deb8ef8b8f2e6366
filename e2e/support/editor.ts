import { join } from 'node:path';
import { expect as baseExpect, type Locator, type Page } from '@playwright/test';
import { type LatLon, offsetBetween, RAD_PER_DEG } from '@wayfield/trace-format';
import { type Running, shortWalk, type Terminal, test as base } from './command.ts';
import { watchLegibility } from './legibility.ts';

/** Scripts use this class too, and have no configuration to give them patience. */
const expect = baseExpect.configure({ timeout: 90_000 });

export const EXAMPLE = 'helsinki-walk.scenario.json';
const FIELD_OF_VIEW_DEG = 40;

/** Straight down on Esplanadi and Senate Square, at about 0.9 m to a pixel. */
export const CENTRE = { lat: 60.1688, lon: 24.9465 };
export const TOP_DOWN = `${CENTRE.lat},${CENTRE.lon},900,0,0`;

/** Two minutes along Esplanadi, a park under an open sky. */
export const PARK = [
  { lat: 60.16752, lon: 24.9455 },
  { lat: 60.16758, lon: 24.9485 },
];

/** The built `wayfield` command, serving a workspace of its own, and a page that shows its editor. */
export class Editor {
  readonly page: Page;
  readonly terminal: Terminal;
  readonly map: Locator;
  readonly panel: Locator;
  readonly timeline: Locator;
  url = '';
  #server: Running | undefined;

  constructor(page: Page, terminal: Terminal) {
    this.page = page;
    this.terminal = terminal;
    this.map = page.getByRole('application', { name: 'Map', includeHidden: true });
    this.panel = page.getByRole('complementary', { name: 'Details' });
    this.timeline = page.getByRole('region', { name: 'Timeline' });
  }

  /** On the same port as before, if it has run before. */
  async serve(env?: NodeJS.ProcessEnv, folder = '.'): Promise<void> {
    const port = this.url ? new URL(this.url).port : 0;
    this.#server = this.terminal.start(`--port ${port} --no-open --workspace ${folder}`, env);
    this.url = await this.#server.says(/Wayfield is at (\S+)/);
  }

  /** Once each tab has its map: Cesium throws if a download of its own files is cut off. */
  async stopServing(): Promise<void> {
    for (const tab of this.page.context().pages()) {
      if (tab.url().startsWith(this.url)) await new Editor(tab, this.terminal).drawn();
    }
    await this.#server?.interrupt();
  }

  /** With no file, as on a first visit. Waits for the run to be simulated and the map to answer. */
  async open(file?: string, camera = TOP_DOWN): Promise<void> {
    await this.page.goto(file ? `${this.url}?file=${file}#${camera}` : this.url);
    await this.simulated();
    await expect(this.map.locator('> canvas').first()).toHaveAttribute('width');
  }

  /** Writes a scenario in Helsinki, by default a straight walk through the `PARK`, and opens it. */
  async openWith(changes: object = {}): Promise<void> {
    const devices = [{ id: 'phone', followStreets: false, route: PARK }];
    this.terminal.write(EXAMPLE, shortWalk({ world: 'helsinki', devices, ...changes }));
    await this.open(EXAMPLE);
  }

  simulated(): Promise<void> {
    return expect(this.timeline).toHaveAttribute('aria-busy', 'false');
  }

  /** Every tile and building is drawn. */
  drawn(): Promise<void> {
    return expect(this.map).toHaveAttribute('aria-busy', 'false');
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  async tab(name: 'Scenario' | 'Signals' | 'Targets'): Promise<void> {
    await this.page.getByRole('tab', { name }).click();
  }

  async choose(menu: string | RegExp, item: string | RegExp): Promise<void> {
    await this.button(menu).click();
    await this.page.getByRole('menu').locator('[role^=menuitem]', { hasText: item }).click();
  }

  async type(label: string, text: string): Promise<void> {
    const field = this.page.getByRole('textbox', { name: label, exact: true });
    await field.fill(text);
    await field.press('Enter');
    await field.blur();
  }

  /** From the address bar, where it is written once the camera rests. */
  camera() {
    const { hash } = new URL(this.page.url());
    const [lat, lon, rangeM, headingDeg, tiltDeg] = hash.slice(1).split(',').map(Number);
    return { lat, lon, rangeM, headingDeg, tiltDeg };
  }

  /** Where a place is on the screen, while the camera looks straight down with north up. */
  async pixelOf(place: LatLon): Promise<[number, number]> {
    const camera = this.camera();
    const stage = (await this.page.locator('.stage').boundingBox())!;
    const heightM = 2 * camera.rangeM * Math.tan((FIELD_OF_VIEW_DEG / 2) * RAD_PER_DEG);
    const pixelM = heightM / this.page.viewportSize()!.height;
    const { eastM, northM } = offsetBetween(camera, place);
    return [
      stage.x + stage.width / 2 + eastM / pixelM,
      stage.y + stage.height / 2 - northM / pixelM,
    ];
  }

  async clickAt(place: LatLon): Promise<void> {
    await this.page.mouse.click(...(await this.pixelOf(place)));
  }

  /** Presses at the first place and moves through the rest. `beforeRelease` runs at the last. */
  async drag([first, ...rest]: LatLon[], beforeRelease?: () => Promise<void>): Promise<void> {
    const { mouse } = this.page;
    await mouse.move(...(await this.pixelOf(first)));
    await mouse.down();
    for (const place of rest) await mouse.move(...(await this.pixelOf(place)), { steps: 3 });
    await beforeRelease?.();
    await mouse.up();
  }

  /** Drags files of the workspace's folder onto the window, as from a file manager. */
  async drop(...names: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const data = {
      items: [],
      files: names.map((name) => join(this.terminal.folder, name)),
      dragOperationsMask: 1,
    };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
    }
    await session.detach();
  }

  /** Holds a key down until `condition` is met. */
  async hold(key: string, condition: () => Promise<unknown>): Promise<void> {
    await this.page.keyboard.down(key);
    await condition();
    await this.page.keyboard.up(key);
  }

  /** How many pixels over the city have a colour: of the scenario, or of what moves as it plays. */
  painted(sheet: 'scenario' | 'present', colour: string): Promise<number> {
    const canvas = this.map.locator('> canvas').nth(sheet === 'scenario' ? 0 : 1);
    return canvas.evaluate((source: HTMLCanvasElement, hex) => {
      const pen = new OffscreenCanvas(source.width, source.height).getContext('2d')!;
      pen.drawImage(source, 0, 0);
      const pixels = new DataView(pen.getImageData(0, 0, source.width, source.height).data.buffer);
      const wanted = parseInt(`${hex.slice(1)}ff`, 16);
      let found = 0;
      for (let at = 0; at < pixels.byteLength; at += 4)
        if (pixels.getUint32(at) === wanted) found++;
      return found;
    }, colour);
  }

  /** The number under a label in the panel, like "Error". */
  async figure(label: string): Promise<number> {
    const text = await this.panel.locator(`dt:text-is("${label}") + dd`).first().textContent();
    return parseFloat(text!.replace('−', '-').replace(',', ''));
  }

  /** Clicks on the timeline, and waits for the bridge to be there. Gives the time, to the second. */
  async scrubTo(timeS: number): Promise<number> {
    const playhead = this.timeline.getByRole('slider', { name: 'Playhead' });
    const durationS = Number(await playhead.getAttribute('aria-valuemax'));
    const { x, y, width, height } = (await this.timeline.locator('.lanes').boundingBox())!;
    await this.page.mouse.click(x + (width * timeS) / durationS, y + height / 2);
    const reachedS = async () => (await this.run())?.timeMs / 1000;
    await expect.poll(async () => Math.abs((await reachedS()) - timeS)).toBeLessThan(2);
    return reachedS();
  }

  /** The file on disk, once the editor says that it is saved. */
  async saved(file = EXAMPLE) {
    await expect(this.button(/^File:/)).toContainText('Saved');
    return JSON.parse(String(this.terminal.read(file)));
  }

  notice(text: string | RegExp): Promise<void> {
    return expect(this.page.locator('.notice').filter({ hasText: text })).toBeVisible();
  }

  /** Has the editor copy its command, and runs that line in a shell. */
  async runCopiedCommand(): Promise<{ line: string; running: Running }> {
    await this.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await this.choose('Export', 'Copy command');
    const copied = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(copied).not.toBe('');
    const line = await copied();
    const [shell, ...words] =
      process.platform === 'win32'
        ? ['powershell', '-Command', line]
        : ['sh', '-c', `exec ${line}`];
    return { line, running: this.terminal.spawn(shell, words) };
  }

  /** The bridge's own account of its run. */
  async run() {
    return (await fetch(`${this.url}api/run`)).json();
  }

  /** Fills in an offer on the Targets tab, and gives the open target's card. */
  async connect(label: string | RegExp, address?: string): Promise<Locator> {
    await this.tab('Targets');
    const offer = this.panel.getByRole('form', { name: label });
    if (await offer.isHidden()) await this.panel.getByRole('button', { name: label }).click();
    if (address) await offer.getByRole('textbox').fill(address);
    await offer.getByRole('button', { name: 'Connect' }).click();
    const card = this.panel.getByRole('article', { name: label });
    await expect(card).toContainText(/Ready|Delivering/);
    return card;
  }
}

/** Runs in the page. Without a GPU, filling in the city's pixels takes most of a test's time. */
export function skipPixels() {
  for (const call of ['drawElements', 'drawArrays', 'blitFramebuffer', 'generateMipmap']) {
    WebGL2RenderingContext.prototype[call] = () => {};
  }
}

/**
 * Fails a test in which the editor throws, asks anything of another host, misses a file of its own,
 * or shows something that cannot be read.
 */
export const test = base.extend<{
  editor: Editor;
  drawsIn3d: boolean;
  environment: NodeJS.ProcessEnv;
  illegible: Set<string>;
}>({
  drawsIn3d: [false, { option: true }],
  environment: [{}, { option: true }],
  illegible: [
    async ({ context }, provide) => {
      const faults = await watchLegibility(context);
      await provide(faults);
      expect([...faults], 'what cannot be read').toEqual([]);
    },
    { auto: true },
  ],
  editor: async ({ page, context, terminal, drawsIn3d, environment }, provide) => {
    if (!drawsIn3d) await context.addInitScript(skipPixels);
    const editor = new Editor(page, terminal);
    await editor.serve(environment);
    const faults: string[] = [];
    const checkHost = (request: { url(): string }) => {
      const { host } = new URL(request.url());
      if (host && host !== new URL(editor.url).host) faults.push(`Request to ${request.url()}`);
    };
    context.on('request', checkHost);
    page.on('websocket', checkHost);
    context.on('response', (response) => {
      if (response.status() === 404 && !response.url().includes('/api/'))
        faults.push(`404 for ${response.url()}`);
    });
    context.on('weberror', (error) => faults.push(error.error().stack || String(error.error())));
    await provide(editor);
    await page.close();
    expect(faults).toEqual([]);
  },
});
