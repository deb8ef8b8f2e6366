import {
  type Moment,
  NO_FIX_YET,
  realTimeScript,
  type Situation,
  tellPage,
} from '@wayfield/location';
import { ContextPages } from './context-pages.ts';
import { askFrames, framesOf, onEachDocument } from './frames.ts';

/** Time waits for no frame, and a new document is told the present. */
export class RealTimePages extends ContextPages {
  readonly isClockSimulated = false;
  /** With `null`, pages have the browser's own API. */
  present: Situation | null = NO_FIX_YET;
  leaseMs: number | undefined;

  async install(): Promise<void> {
    await this.context.addInitScript(realTimeScript({ needsSecureOrigin: !this.isOfTest }));
    onEachDocument(this.context, (frame) => this.tell(undefined, [frame]));
  }

  play(moments: Moment[]): Promise<boolean> {
    return this.tell(moments.map(({ situation }) => situation));
  }

  tell(situations = [this.present], frames = framesOf(this.context.pages())): Promise<boolean> {
    this.present = situations.at(-1)!;
    return askFrames(frames, tellPage(situations, this.leaseMs));
  }

  protected expect({ situation }: Moment): void {
    this.present = situation;
  }
}
