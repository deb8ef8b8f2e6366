import { FIRST_WATCH_ID, realTimeScript, type Situation } from '@wayfield/location';
import type { CDPSession, Page } from 'playwright-core';
import { askFrames, framesOf } from '../browser/frames.ts';
import { Sensors } from './sensors.ts';

/** Chromium numbers a document's watches from 1. The model's numbers start far higher. */
const HAS_WATCHED = `((api) => {
  const id = api.watchPosition(() => {});
  api.clearWatch(id);
  return id > 1 && id < ${FIRST_WATCH_ID};
})(navigator.geolocation)`;

const ANDROID_HINTS = {
  platform: 'Android',
  platformVersion: '15.0.0',
  architecture: '',
  model: '',
  mobile: true,
};

/** What Chromium itself overrides in one tab, for as long as `session` lasts. */
export class Tab {
  readonly page: Page;
  readonly session: CDPSession;
  readonly sensors: Sensors;
  /** Whether the page has a watch from before the model, which cannot be taken over. */
  hasOlderWatch = false;

  constructor(page: Page, session: CDPSession) {
    this.page = page;
    this.session = session;
    this.sensors = new Sensors(session);
    page.on('domcontentloaded', () => (this.hasOlderWatch = false));
  }

  /** It serves older watches, and keeps the real position from every page. `null` ends it. */
  async override(situation: Situation | null): Promise<void> {
    await this.sensors.setEnabled(situation !== null);
    const reading = situation?.reading;
    const override = typeof reading === 'object' ? reading.coords : {};
    await (situation
      ? this.session.send('Emulation.setGeolocationOverride', override)
      : this.session.send('Emulation.clearGeolocationOverride'));
  }

  /** With none, it has its own again. A document keeps the one that it loaded with. */
  async setUserAgent(userAgent = ''): Promise<void> {
    await this.session.send('Emulation.setUserAgentOverride', {
      userAgent,
      ...(/Android/.test(userAgent) && { userAgentMetadata: ANDROID_HINTS }),
    });
  }

  /** For documents that were there before us; later ones get the model as they start. */
  async installModel(): Promise<void> {
    const script = `[${HAS_WATCHED}, ${realTimeScript()}][0]`;
    this.hasOlderWatch = await askFrames(framesOf([this.page]), script);
  }
}
