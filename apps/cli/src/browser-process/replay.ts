import { deedsIn, Hang, replay, type Script } from '@wayfield/hunt';
import type { BrowserTask } from '@wayfield/protocol';
import { Address } from '@wayfield/trace-format';
import type { AdmittedWalk } from './main.ts';

export function prepareReplay(
  { finding, allowWrites }: Extract<BrowserTask, { replay: unknown }>['replay'],
  { url, original, playhead, signal, tell }: AdmittedWalk,
) {
  return () =>
    replay(new Address(url), {
      original,
      script: finding.script as Script,
      bug: finding,
      playhead,
      allowWrites,
      signal,
      onFrame: (jpegBase64) => void tell({ jpegBase64 }),
      onLook(timeMs, deeds) {
        const sections = deedsIn(deeds).filter(({ lines }) => lines.length > 0);
        void tell({ replay: { status: 'following', timeMs, sections } });
      },
    }).catch(async (error: unknown) => {
      if (error instanceof Hang)
        await tell({ replay: { status: 'failed', message: 'The page has hung.' } });
      else if (!signal.aborted) throw error;
    });
}
