// Other ways to make up an answer, which show whether a failure is only the hunt's own doing.

import { callInPage } from '@wayfield/location';
import { MADE_UP } from './policy.ts';

/** A `full` answer has any field that is looked for. A `late` one never comes, once tracking has begun. */
export const OTHER_ANSWERS = ['full', 'late'] as const;
export type OtherAnswers = (typeof OTHER_ANSWERS)[number];

export const otherAnswersScript = (kind: OtherAnswers) =>
  callInPage(answerOtherwise, JSON.stringify(MADE_UP), String(kind === 'late'));

/** Runs in the page, so it can use nothing else of this file. */
function answerOtherwise({ body, header }: typeof MADE_UP, mayBeLate: boolean): void {
  const fields = new Map<unknown, unknown>([
    ['then', undefined],
    ['error', undefined],
    ['errors', undefined],
    ['length', 0],
    ['toJSON', () => 1],
    [Symbol.toPrimitive, () => 1],
    [Symbol.iterator, () => [].values()],
  ]);
  const anything: unknown = new Proxy(() => anything, {
    get: (_, name) => (fields.has(name) ? fields.get(name) : anything),
  });
  const { parse } = JSON;
  JSON.parse = (text, reviver) => (text === body ? anything : parse(text, reviver));
  const { json } = Response.prototype;
  Response.prototype.json = async function () {
    const value = await json.call(this);
    return this.headers.has(header) ? anything : value;
  };

  const page = globalThis as { __wayfieldObserver?: { usage(): { positions: number } } };
  const isLate = () => mayBeLate && Boolean(page.__wayfieldObserver?.usage().positions);
  const { fetch } = globalThis;
  globalThis.fetch = async (...values) => {
    const [waits, response] = [isLate(), await fetch(...values)];
    return waits && response.headers.has(header) ? new Promise(() => {}) : response;
  };
  globalThis.XMLHttpRequest = class extends XMLHttpRequest {
    constructor() {
      super();
      if (!isLate()) return;
      for (const type of ['readystatechange', 'load']) {
        this.addEventListener(type, (event) => {
          if (!this.getAllResponseHeaders().includes(header)) return;
          event.stopImmediatePropagation();
          this.onloadend = null;
        });
      }
    }
  };
}
