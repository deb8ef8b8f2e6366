import {
  type Moment,
  NO_FIX_YET,
  noFixYetOn,
  PageDriver,
  type Pages,
  realTimeScript,
  tellPage,
  userAgentOf,
} from '@wayfield/location';
import { type Address, InputError } from '@wayfield/trace-format';
import { LOAD_LIMIT_MS, PAGE_LIMIT_MS } from '../browser/frames.ts';
import { sendToPages } from '../browser/updates.ts';
import { errorLine } from '../error-line.ts';
import type { Receipt, Target, TargetHost, Update } from '../target.ts';
import { ignore, within } from '../waiting.ts';
import type { OpenFirefox } from './browser.ts';
import { logIn } from './login.ts';

/** A tab, or a frame in one. */
interface Context {
  context: string;
  children: Context[];
}

/** Gives every tab of a Firefox that we started the same position. */
export class FirefoxTarget implements Target, Pages {
  readonly #browser: OpenFirefox;
  readonly #host: TargetHost;
  readonly #driver = new PageDriver(this);
  #situation = NO_FIX_YET;
  #userAgent: string | undefined;

  constructor(browser: OpenFirefox, host: TargetHost) {
    this.#browser = browser;
    this.#host = host;
    browser.bidi.on('close', () => host.fail('The browser was closed.'));
    browser.bidi.on('script.message', ({ source }) => void this.#tell(source.context));
    // A new window's first document may call before Firefox has a name for its context.
    browser.bidi.on('browsingContext.domContentLoaded', ({ context }) => void this.#tell(context));
  }

  /** Each new document gets the model, and calls us to be told how things stand. */
  async start(pageUrl: Address | undefined): Promise<void> {
    const { bidi } = this.#browser;
    await bidi.call('session.subscribe', {
      events: ['script.message', 'browsingContext.domContentLoaded'],
    });
    await bidi.call('script.addPreloadScript', {
      functionDeclaration: `(announce) => { ${realTimeScript()}; announce(null); }`,
      arguments: [{ type: 'channel', value: { channel: 'wayfield' } }],
    });
    this.#situation = noFixYetOn(this.#host.platform);
    await this.#passFor(userAgentOf(this.#host.platform));
    if (pageUrl) await this.#load(pageUrl);
  }

  async send(update: Update): Promise<Receipt> {
    const platform = update.status?.platform;
    if (await this.#passFor(userAgentOf(platform))) {
      await this.restart({ unixMs: update.unixMs, isJump: true, situation: noFixYetOn(platform) });
    }
    return sendToPages(this.#driver, update);
  }

  /** A browser of ours has no position of its own, so the pages are left waiting. */
  async restore(): Promise<void> {
    await this.#driver.reset();
  }

  close(): Promise<void> {
    return this.#browser.close();
  }

  async play(moments: Moment[]): Promise<boolean> {
    const situations = moments.map(({ situation }) => situation);
    const contexts = await this.#contexts();
    this.#situation = situations.at(-1)!;
    const tell = (context: string) =>
      within(PAGE_LIMIT_MS, this.#tell(context, situations), ignore);
    return (await Promise.all(contexts.map(tell))).includes(true);
  }

  async restart({ situation }: Moment): Promise<void> {
    this.#situation = situation;
    const reloads = (await this.#tabs()).map(({ context }) =>
      this.#browser.bidi
        .call('browsingContext.reload', { context, wait: 'complete' })
        .catch(ignore),
    );
    await within(LOAD_LIMIT_MS, Promise.all(reloads), ignore);
  }

  /** Resolves to whether the pages to come are told another user agent than the present ones. */
  async #passFor(userAgent: string | undefined): Promise<boolean> {
    if (userAgent === this.#userAgent) return false;
    this.#userAgent = userAgent;
    const override = { userAgent: userAgent ?? null, userContexts: ['default'] };
    return this.#browser.bidi.call('emulation.setUserAgentOverride', override).then(
      () => true,
      () => (this.#host.notify('This Firefox is too old to say that it is a phone.'), false),
    );
  }

  /** A document that is going away, or is one of Firefox's own, need not be told. */
  async #tell(context: string, situations = [this.#situation]): Promise<boolean | undefined> {
    const answer = await this.#browser.bidi
      .call<{ result?: { value: boolean } }>('script.evaluate', {
        expression: tellPage(situations),
        target: { context },
        awaitPromise: true,
      })
      .catch(ignore);
    return answer?.result?.value;
  }

  async #tabs(): Promise<Context[]> {
    return (await this.#browser.bidi.call<{ contexts: Context[] }>('browsingContext.getTree'))
      .contexts;
  }

  async #contexts(): Promise<string[]> {
    const flatten = ({ context, children }: Context): string[] => [
      context,
      ...children.flatMap(flatten),
    ];
    return (await this.#tabs()).flatMap(flatten);
  }

  async #load(url: Address): Promise<void> {
    await logIn(this.#browser.bidi, url);
    const [context] = await this.#contexts();
    const loaded = this.#browser.bidi
      .call('browsingContext.navigate', {
        context,
        url: url.revealWithoutLogin(),
        wait: 'complete',
      })
      .catch((error) => {
        // A page that redirects by script cuts its own load short, and is no failure.
        const cause = /NS_ERROR_(?!ABORT)\w+/.exec(errorLine(error))?.[0];
        if (!cause) return;
        throw new InputError(
          `Firefox could not open ${url} (${cause})`,
          'Start the app first, or check the URL',
        );
      });
    await within(LOAD_LIMIT_MS, loaded, ignore);
  }
}
