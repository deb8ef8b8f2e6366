// Runs the app's logic against a run's events with no browser, in a few milliseconds.

import { STOPS } from '../app/stops.js';
import { shiftSource } from '../bugs.js';

const [PERMISSION_DENIED, POSITION_UNAVAILABLE] = [1, 2];
const SETTLING_S = 10;
/** More than the turns of the promise queue that one upload takes. */
const TURNS_A_SECOND = 20;

/** As much of a browser window as the app uses, fed by trace events. */
class Window extends EventTarget {
  nowMs;
  reports = [];
  errors = [];
  Date = { now: () => this.nowMs };
  document = Object.assign(new EventTarget(), { hidden: false });
  navigator = {
    geolocation: {
      watchPosition: (onPosition, onError) => this.#watches.push({ onPosition, onError }) - 1,
      clearWatch: (id) => delete this.#watches[id],
    },
  };
  #startMs;
  #watches = [];
  #timers = [];
  #isOnline = true;

  constructor(start) {
    super();
    this.nowMs = this.#startMs = Date.parse(start);
  }

  setInterval(run, everyMs) {
    this.#timers.push({ run, everyMs });
  }

  async fetch(_, { body }) {
    if (!this.#isOnline) throw new TypeError('Failed to fetch');
    this.reports.push(JSON.parse(body));
    return { ok: true };
  }

  async pass(second, events) {
    this.nowMs = this.#startMs + second * 1000;
    for (const { run, everyMs } of this.#timers)
      if ((second * 1000) % everyMs === 0) this.#try(run);
    for (const event of events) this.#try(() => this.#take(event));
    for (let turn = 0; turn < TURNS_A_SECOND; turn++) await undefined;
  }

  #take(event) {
    if (event.type === 'link' && event.online !== this.#isOnline) {
      this.#isOnline = event.online;
      this.dispatchEvent(new Event(event.online ? 'online' : 'offline'));
    } else if (event.type === 'status') {
      if (!event.permission) this.#fail(PERMISSION_DENIED);
      if (event.foreground !== this.document.hidden) return;
      this.document.hidden = !event.foreground;
      this.document.dispatchEvent(new Event('visibilitychange'));
    } else if (event.provider === 'fused' && !this.document.hidden) {
      if (event.type === 'no-fix') return this.#fail(POSITION_UNAVAILABLE);
      const { lat, lon, accuracyM = 5, speedMps = null, bearingDeg = null } = event;
      const position = {
        coords: {
          latitude: lat,
          longitude: lon,
          accuracy: accuracyM,
          speed: speedMps,
          heading: bearingDeg,
        },
        timestamp: this.#startMs + (event.measuredMs ?? event.timeMs),
      };
      this.#watches.forEach(({ onPosition }) => onPosition(position));
    }
  }

  /** As the Geolocation API has it, a denial ends every watch. */
  #fail(code) {
    this.#watches.forEach(({ onError }, id) => {
      if (code === PERMISSION_DENIED) delete this.#watches[id];
      onError({ code });
    });
  }

  #try(run) {
    try {
      run();
    } catch (error) {
      this.errors.push(error.message);
    }
  }
}

export async function loadApp(bug) {
  return import(`data:text/javascript,${encodeURIComponent(await shiftSource(bug))}`);
}

/** What the app showed and reported during the events, as `checkRide` wants it. */
export async function ride({ startShift }, start, events) {
  const seconds = [];
  for (const event of events) (seconds[Math.floor(event.timeMs / 1000)] ??= []).push(event);

  const window = new Window(start);
  const screens = [];
  let screen;
  startShift(window, STOPS, (texts) => (screen = texts));
  for (const [second, due = []] of seconds.entries()) {
    await window.pass(second, due);
    screens.push(screen);
  }
  // Back at the depot there is a network, and time to use it.
  for (let second = 0; second < SETTLING_S; second++) {
    await window.pass(seconds.length + second, [{ type: 'link', online: true }]);
  }
  return { start, events, screens, reports: window.reports, errors: window.errors };
}
