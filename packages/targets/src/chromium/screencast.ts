import type { ScreenInput, ScreenPrompt } from '@wayfield/protocol';
import type { Screen } from '../target.ts';
import { ignore } from '../waiting.ts';
import { onceAttached } from './between-documents.ts';
import { castFrames } from './frames.ts';
import { shapeAsPhone } from './phone-shape.ts';
import { Prompts } from './prompts.ts';
import type { Tab } from './tab.ts';

const FORMAT = { quality: 70, maxWidth: 1280, maxHeight: 1280 };

const TOUCHES = { down: 'touchStart', move: 'touchMove', up: 'touchEnd' } as const;

/** Shows one tab elsewhere, and passes pointer and keys back to it. */
export class Screencast implements Screen {
  #tab: Tab | undefined;
  #onFrame: ((jpegBase64: string) => void) | undefined;
  #onPrompt = () => {};
  #prompts: Prompts | undefined;
  #isFitted = false;
  #unshape: (() => Promise<void>) | undefined;
  #sizePx = { width: 0, height: 0 };
  #stop = () => {};
  #lastInput: Promise<void> = Promise.resolve();

  get prompt(): ScreenPrompt | undefined {
    return this.#prompts?.open;
  }

  show(tab: Tab | undefined): void {
    if (tab === this.#tab) return;
    this.#tab = tab;
    this.#restart().catch(ignore);
  }

  watch(
    onFrame: ((jpegBase64: string) => void) | undefined,
    onPrompt = this.#onPrompt,
  ): Promise<void> {
    this.#onFrame = onFrame;
    this.#onPrompt = onPrompt;
    this.#isFitted &&= onFrame !== undefined;
    return this.#restart();
  }

  /** Inputs keep their order. One that the page cannot take, like an unknown key, is left out. */
  async input(input: ScreenInput): Promise<void> {
    // The click that opened a dialog is not over until the dialog is.
    if (input.type === 'answer') return this.#prompts?.answer(input);
    return this.#inTurn(() => this.#perform(input));
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    return (this.#lastInput = this.#lastInput.then(work).catch(ignore));
  }

  async #reshape(): Promise<void> {
    await this.#unshape?.().catch(ignore);
    this.#unshape = undefined;
    if (this.#isFitted && this.#tab) this.#unshape = await shapeAsPhone(this.#tab);
  }

  async #restart(): Promise<void> {
    this.#stop();
    this.#stop = ignore;
    void this.#inTurn(() => this.#reshape());
    const tab = this.#tab;
    const onFrame = this.#onFrame;
    if (!tab || !onFrame) return;
    const cast = castFrames(tab.session, FORMAT, ({ data, metadata }) => {
      const { deviceWidth, deviceHeight, pageScaleFactor: zoom } = metadata;
      this.#sizePx = { width: deviceWidth / zoom, height: deviceHeight / zoom };
      onFrame(data);
    });
    const prompts = (this.#prompts = new Prompts(tab.page, () => this.#onPrompt()));
    this.#stop = () => {
      void prompts.close();
      cast.stop();
    };
    await cast.started;
  }

  async #perform(input: Exclude<ScreenInput, { type: 'answer' }>): Promise<void> {
    const tab = this.#tab;
    if (!tab || !this.#onFrame) return;
    const { page, session } = tab;
    switch (input.type) {
      case 'fit':
        this.#isFitted = true;
        return this.#reshape();
      case 'back':
        return onceAttached(() => goBack(tab));
      case 'reload':
        return void (await onceAttached(() => session.send('Page.reload')));
      case 'text':
        return page.keyboard.insertText(input.text);
      case 'key':
        await page.keyboard[Array.from(input.key).length === 1 ? 'type' : 'press'](input.key);
        return this.#prompts?.lookForList();
      default:
        await this.#point(tab, input);
        if (input.type === 'up') await this.#prompts?.lookForList();
    }
  }

  async #point(
    { page: { mouse }, session }: Tab,
    input: Extract<ScreenInput, { x: number }>,
  ): Promise<void> {
    const [x, y] = [input.x * this.#sizePx.width, input.y * this.#sizePx.height];
    if (input.type !== 'wheel' && input.isTouch) {
      const touchPoints = input.type === 'up' ? [] : [{ x, y }];
      return void (await session.send('Input.dispatchTouchEvent', {
        type: TOUCHES[input.type],
        touchPoints,
      }));
    }
    await mouse.move(x, y);
    if (input.type === 'wheel') await mouse.wheel(0, input.deltaY);
    else if (input.type !== 'move') await mouse[input.type]();
  }
}

async function goBack({ page, session }: Tab): Promise<void> {
  const { currentIndex, entries } = await session.send('Page.getNavigationHistory');
  // A launched browser's history begins with a blank page, which is no part of the app.
  const before = entries[currentIndex - 1];
  if (before && before.url !== 'about:blank')
    await session.send('Page.navigateToHistoryEntry', { entryId: before.id });
  // As on a phone, the way back from a tab that a link opened is to close it.
  else if (await page.opener()) await page.close();
}
