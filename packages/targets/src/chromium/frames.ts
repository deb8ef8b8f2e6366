import type { CDPSession } from 'playwright-core';
import { ignore } from '../waiting.ts';
import { onceAttached } from './between-documents.ts';

/** Chromium sends more only once a frame is acknowledged, so this spares the CPU and the socket. */
const ACKNOWLEDGE_AFTER_MS = 100;

export interface Frame {
  /** A JPEG, in base 64. */
  data: string;
  sessionId: number;
  metadata: { deviceWidth: number; deviceHeight: number; pageScaleFactor: number };
}

/** Gives a picture of a page whenever it changes. */
export function castFrames(
  session: CDPSession,
  format: { quality: number; maxWidth: number; maxHeight: number },
  onFrame: (frame: Frame) => void,
): { started: Promise<unknown>; stop(): void } {
  const receive = (frame: Frame) => {
    onFrame(frame);
    const { sessionId } = frame;
    const acknowledge = () => session.send('Page.screencastFrameAck', { sessionId }).catch(ignore);
    setTimeout(acknowledge, ACKNOWLEDGE_AFTER_MS);
  };
  session.on('Page.screencastFrame', receive);
  // Otherwise a page that comes to rest while Chromium waits for us is never shown at rest.
  const how = { format: 'jpeg', sendLastFrame: true, ...format } as const;
  let isStopped = false;
  return {
    started: onceAttached(async () => isStopped || session.send('Page.startScreencast', how)),
    stop() {
      isStopped = true;
      session.off('Page.screencastFrame', receive);
      session.send('Page.stopScreencast').catch(ignore);
    },
  };
}
