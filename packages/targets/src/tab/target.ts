import { EventEmitter, once } from 'node:events';
import {
  type Moment,
  noFixYetOn,
  PageDriver,
  type Pages,
  type Situation,
} from '@wayfield/location';
import type { WebSocket } from 'ws';
import { LOAD_LIMIT_MS } from '../browser/frames.ts';
import { sendToPages } from '../browser/updates.ts';
import type { Receipt, Target, TargetHost, Update } from '../target.ts';
import { within } from '../waiting.ts';
import { TaggedPage } from './page.ts';
import { BEAT_MS, type Order } from './script.ts';
import { type ServerSettings, serveTabs, type TabServer } from './server.ts';

const NO_PAGE = 'No open page holds the tag.';

export interface TabSettings extends ServerSettings {
  waitS: number;
}

/** Gives every page that holds the tag the same position. */
export class TabTarget implements Target, Pages {
  readonly #host: TargetHost;
  readonly #waitS: number;
  readonly #driver = new PageDriver(this);
  readonly #pages = new Set<TaggedPage>();
  readonly #changes = new EventEmitter();
  #server!: TabServer;
  #beat: NodeJS.Timeout | undefined;
  /** What a new page is told. With `null`, pages have their real location. */
  #present: Situation | null;
  #hasWarnedOfKey = false;
  #isClosed = false;

  static async open(settings: TabSettings, host: TargetHost): Promise<TabTarget> {
    const target = new TabTarget(host, settings.waitS);
    const { tag } = (target.#server = await serveTabs(settings, {
      onSocket: (socket, userAgent) => target.#admit(socket, userAgent),
      onWrongKey: () => target.#warnOfKey(),
    }));
    target.#beat = setInterval(() => target.#pages.forEach((page) => page.beat()), BEAT_MS);
    host.show({ tag, tabs: [] });
    host.setUnheard(NO_PAGE);
    host.notify(`Use wayfield/vite, or put this first in your page's <head>: ${tag}`);
    return target;
  }

  private constructor(host: TargetHost, waitS: number) {
    this.#host = host;
    this.#waitS = waitS;
    this.#present = noFixYetOn(host.platform);
  }

  async waitForReceiver(): Promise<void> {
    if (this.#waitS === 0 || this.#pages.size > 0) return;
    this.#host.notify(`Waiting up to ${this.#waitS} s for a page.`);
    if (
      !(await this.#until(() => [...this.#pages].some(({ status }) => status), this.#waitS * 1000))
    )
      this.#host.notify('No page came. Playing anyway; +wait=SECONDS waits longer.');
  }

  send(update: Update): Promise<Receipt> {
    return sendToPages(this.#driver, update);
  }

  async restore(): Promise<void> {
    await this.#driver.reset();
    await this.#tell({ situations: [null] });
  }

  close(): Promise<void> {
    clearInterval(this.#beat);
    this.#isClosed = true;
    this.#changes.emit('change');
    return this.#server.close();
  }

  play(moments: Moment[]): Promise<boolean> {
    return this.#tell({ situations: moments.map(({ situation }) => situation) });
  }

  async restart({ situation }: Moment): Promise<void> {
    const old = [...this.#pages];
    this.#present = situation;
    for (const page of old) void page.tell({ situations: [], reload: true });
    const areBack = () =>
      this.#pages.size >= old.length && !old.some((page) => this.#pages.has(page));
    await this.#until(areBack, LOAD_LIMIT_MS);
  }

  /** Resolves as soon as one page has heard it, so that a slow one delays no other. */
  #tell(order: Order): Promise<boolean> {
    this.#present = order.situations.at(-1)!;
    const answers = [...this.#pages].map((page) => page.tell(order));
    return new Promise((resolve) => {
      for (const answer of answers) void answer.then((isHeard) => isHeard && resolve(true));
      void Promise.all(answers).then(() => resolve(false));
    });
  }

  #admit(socket: WebSocket, userAgent: string): void {
    const page = new TaggedPage(socket, userAgent, () => this.#list());
    socket.on('close', () => {
      this.#pages.delete(page);
      if (this.#pages.size === 0) this.#host.setUnheard(NO_PAGE);
      this.#list();
    });
    if (this.#pages.add(page).size === 1) this.#host.setUnheard(undefined);
    void page.tell({ situations: [this.#present] });
  }

  #list(): void {
    this.#host.show({ tabs: [...this.#pages].flatMap(({ status }) => status ?? []) });
    this.#changes.emit('change');
  }

  #until(holds: () => boolean, limitMs: number): Promise<boolean> {
    const held = async () => {
      while (!holds() && !this.#isClosed) await once(this.#changes, 'change');
      return true;
    };
    return within(limitMs, held(), () => false);
  }

  #warnOfKey(): void {
    if (!this.#hasWarnedOfKey)
      this.#host.notify('A page holds a tag with another key. Replace it.');
    this.#hasWarnedOfKey = true;
  }
}
