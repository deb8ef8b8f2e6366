// All of the app but its screen. It reaches the outside through `window` alone.

const FRESH_MS = 15_000;
/** A phone's accuracy holds two fixes in three. This many times as much holds 95%. */
const SURE_PER_STATED = 1.62;
const WORST_ACCURACY_M = 40;
const TOP_SPEED_MPS = 12;
/** A leap that lasts this long is no glitch: either it or the place before it was right. */
const LEAP_DOUBTED_S = 10;
const SHORTEST_STEP_M = 10;
const EXIT_MARGIN_M = 25;
const FIXES_TO_CONFIRM = 3;
const TRAIL_POINTS = 15;
const RETRY_MS = 5000;
const PERMISSION_DENIED = 1;
const METRES_PER_DEGREE = 111_320;

export function metresBetween(from, to) {
  const eastDeg = (to.lon - from.lon) * Math.cos((from.lat * Math.PI) / 180);
  return Math.hypot(eastDeg, to.lat - from.lat) * METRES_PER_DEGREE;
}

/** The position as a fix to act on, or nothing if it is not to be believed. */
function believe({ coords, timestamp }, last, nowMs) {
  const { latitude: lat, longitude: lon, heading } = coords;
  const accuracyM = coords.accuracy * SURE_PER_STATED;
  const atMs = Math.min(timestamp, nowMs);
  if (nowMs - atMs > FRESH_MS) return undefined;
  if (accuracyM > WORST_ACCURACY_M) return undefined;
  const fix = { lat, lon, accuracyM, atMs, heading, speedMps: coords.speed ?? 0 };
  if (!last) return fix;
  if (atMs <= last.atMs) return undefined;

  const [stepM, gapS] = [metresBetween(last, fix), (atMs - last.atMs) / 1000];
  const isLeap = stepM > TOP_SPEED_MPS * Math.max(1, gapS) + accuracyM + last.accuracyM;
  if (isLeap && gapS < LEAP_DOUBTED_S) return undefined;
  return { ...fix, isLeap, speedMps: coords.speed ?? (isLeap ? 0 : stepM / gapS) };
}

class Odometer {
  totalM = 0;
  #anchor;

  add(fix) {
    if (!this.#anchor || fix.isLeap) this.#anchor = fix;
    const stepM = metresBetween(this.#anchor, fix);
    if (stepM <= SHORTEST_STEP_M + 2 * (fix.accuracyM + this.#anchor.accuracyM)) return;
    this.totalM += stepM;
    this.#anchor = fix;
  }
}

class Visit {
  state = 'ahead';
  #streak = 0;

  constructor(stop) {
    this.stop = stop;
  }

  /** Gives `arrived` or `left` when this fix settles it. */
  add(fix) {
    const outsideM = metresBetween(this.stop, fix) - this.stop.radiusM;
    const isAway = outsideM > EXIT_MARGIN_M + 2 * fix.accuracyM;
    const isChange = this.state === 'arrived' ? isAway : outsideM <= 0;
    this.#streak = isChange ? this.#streak + 1 : 0;
    if (this.#streak < FIXES_TO_CONFIRM) return undefined;
    this.#streak = 0;
    return (this.state = this.state === 'arrived' ? 'left' : 'arrived');
  }
}

/** Hands reports to dispatch in order, and keeps them while it cannot. */
class Outbox {
  count = 0;
  queue = [];
  #window;
  #isSending = false;

  constructor(window) {
    this.#window = window;
    window.setInterval(() => this.#flush(), RETRY_MS);
    window.addEventListener('online', () => this.#flush());
  }

  add(report) {
    this.queue.push({ number: ++this.count, ...report });
    void this.#flush();
  }

  async #flush() {
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.queue.length > 0) {
      const request = { method: 'POST', body: JSON.stringify(this.queue[0]) };
      const response = await this.#window.fetch('reports', request).catch(() => undefined);
      if (!response?.ok) break;
      this.queue.shift();
    }
    this.#isSending = false;
  }
}

/** Watches the position while the page shows, and keeps asking when it is refused. */
function track(window, onPosition) {
  const { document, navigator } = window;
  let watch;
  function stop() {
    if (watch !== undefined) navigator.geolocation.clearWatch(watch);
    watch = undefined;
  }
  function onError({ code }) {
    if (code === PERMISSION_DENIED) stop();
  }
  function start() {
    if (watch !== undefined || document.hidden) return;
    watch = navigator.geolocation.watchPosition(onPosition, onError, { enableHighAccuracy: true });
  }
  document.addEventListener('visibilitychange', () => (document.hidden ? stop() : start()));
  window.setInterval(start, RETRY_MS);
  start();
}

/** Follows a courier past `stops`, and calls `show` with the screen's texts when they may differ. */
export function startShift(window, stops, show) {
  const odometer = new Odometer();
  const visits = stops.map((stop) => new Visit(stop));
  const outbox = new Outbox(window);
  let last;
  let trail = [];

  function refresh() {
    const isLive = last && window.Date.now() - last.atMs <= FRESH_MS;
    show({
      signal: isLive ? 'Live' : 'No signal',
      distance: `${Math.round(odometer.totalM)} m`,
      speed: isLive ? `${(last.speedMps * 3.6).toFixed(0)} km/h` : '–',
      heading: isLive && last.heading !== null ? `${last.heading.toFixed(0)}°` : '–',
      reports: `${outbox.count}`,
      waiting: `${outbox.queue.length}`,
      ...Object.fromEntries(visits.map(({ stop, state }) => [stop.id, state])),
    });
  }

  track(window, (position) => {
    const fix = believe(position, last, window.Date.now());
    if (!fix) return;
    last = fix;
    odometer.add(fix);
    for (const visit of visits) {
      const type = visit.add(fix);
      if (type) outbox.add({ type, stop: visit.stop.id, atMs: fix.atMs });
    }
    trail.push({ lat: fix.lat, lon: fix.lon, atMs: fix.atMs });
    if (trail.length === TRAIL_POINTS) {
      outbox.add({ type: 'trail', points: trail });
      trail = [];
    }
    refresh();
  });
  window.setInterval(refresh, 1000);
  refresh();
}
