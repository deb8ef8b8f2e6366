import type { TabStatus } from '@wayfield/protocol';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import { PAGE_LIMIT_MS } from '../browser/frames.ts';
import { ignore, within } from '../waiting.ts';
import type { Answer, Order } from './script.ts';

/** A browser answers pings by itself, even for a page that stands at a breakpoint. */
const MOST_MISSED_BEATS = 5;
const MOST_UNANSWERED = 1000;

/** In this order, since each also claims to be those after it. */
const BROWSERS = Object.entries({
  Edge: /Edg/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrom|CriOS/,
  Safari: /Safari/,
});

const answerSchema: z.ZodType<Answer> = z.object({
  id: z.int().optional(),
  isHeard: z.boolean(),
  page: z.string(),
  isFrame: z.boolean(),
});

function browserOf(userAgent: string): string {
  const [name = 'A browser'] = BROWSERS.find(([, mark]) => mark.test(userAgent)) ?? [];
  const phone = /Android|iPhone|iPad/.exec(userAgent)?.[0];
  return phone ? `${name} on ${phone}` : name;
}

/** One document that holds the tag. */
export class TaggedPage {
  /** Absent until it has answered once. */
  status: TabStatus | undefined;
  readonly #socket: WebSocket;
  readonly #awaited = new Map<number | undefined, (isHeard: boolean) => void>();
  #lastId = 0;
  #serial: number | undefined;
  #taken = 0;
  #missedBeats = 0;
  #isLate = false;

  constructor(socket: WebSocket, userAgent: string, onChange: () => void) {
    this.#socket = socket;
    socket.on('error', ignore).on('pong', () => (this.#missedBeats = 0));
    socket.on('close', () => this.#awaited.forEach((settle) => settle(false)));
    socket.on('message', (data) => {
      let answer: Answer;
      try {
        answer = answerSchema.parse(JSON.parse(String(data)));
      } catch {
        return socket.terminate();
      }
      const { id, isHeard, page, isFrame } = answer;
      this.#awaited.get(id)?.(isHeard);
      this.#awaited.delete(id);
      this.#isLate &&= this.#awaited.size > 0;
      if (this.status?.page === page && this.status.taken === this.#taken) return;
      this.status = { page, isFrame, browser: browserOf(userAgent), taken: this.#taken };
      onChange();
    });
  }

  /** Resolves to whether a request heard the last. A page that is stuck is waited for only once. */
  async tell(order: Order): Promise<boolean> {
    const last = order.situations.at(-1);
    const isNewFix = typeof last?.reading === 'object' && last.serial !== this.#serial;
    this.#serial = last?.serial;
    const id = ++this.#lastId;
    const answered = new Promise<boolean>((resolve) =>
      this.#awaited.set(id, (isHeard) => {
        if (isHeard && isNewFix) this.#taken++;
        resolve(isHeard);
      }),
    );
    this.#socket.send(JSON.stringify({ ...order, id }));
    if (this.#awaited.size > MOST_UNANSWERED) this.#socket.terminate();
    if (this.#isLate) return false;
    return within(PAGE_LIMIT_MS, answered, () => {
      this.#isLate = true;
      return false;
    });
  }

  /** Each side learns that the other is still there. */
  beat(): void {
    if (++this.#missedBeats > MOST_MISSED_BEATS) return this.#socket.terminate();
    this.#socket.ping();
    this.#socket.send(JSON.stringify({ situations: [] } satisfies Order));
  }
}
