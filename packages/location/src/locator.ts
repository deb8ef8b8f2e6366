// The one model of requests, watches, time-outs and permission. Each API is a thin edge round it.

import type { Position, Situation } from './situation.ts';

/** The codes are the W3C's: permission denied, position unavailable and time-out. */
export interface Failure {
  code: number;
  message: string;
}

export interface Request<Given = Position> {
  isWatch: boolean;
  /** A page's request is answered as the platform's browser would, and waits while hidden. */
  isOfPage?: boolean;
  /** Of a page: `enableHighAccuracy`. */
  wantsAccuracy?: boolean;
  /** Of a native app: it hears nothing of a lost signal. */
  ignoresLoss?: boolean;
  /** Of a native app: it takes no fix from WiFi and cells. */
  needsSatellites?: boolean;
  /** For the first answer, from when the permission is given. */
  timeoutMs: number;
  maximumAgeMs: number;
  onPosition(position: Given): void;
  onFailure(failure: Failure): void;
}

/** Starts a request, which is never answered at once. Returns a function that cancels it. */
export type Ask<Given = Position> = (request: Request<Given>) => () => void;

export interface Locator {
  ask: Ask;
  /** Returns whether a request was there to hear it. Until the first call, all requests wait. */
  show(situation: Situation): boolean;
  /** What the Permissions API tells a page. */
  permissionState(): PermissionState;
}

export interface LocatorHost {
  nowUnixMs(): number;
  /** Returns a function that cancels it. */
  after(delayMs: number, task: () => void): () => void;
  /** Runs a task of its own, even while time stands still. */
  soon(task: () => void): void;
  /** Takes what a callback throws. */
  report(error: unknown): void;
}

/** Runs in the page too, so it can use nothing else of this file. */
export function createLocator(host: LocatorHost): Locator {
  interface Open extends Request {
    /** Of the reading that it last met. Absent until it has got past the permission. */
    serial?: number;
    /** Since when it has had no position. */
    sinceUnixMs: number;
    last?: Position | Failure;
    stopTimer?: () => void;
  }
  const DENIED = { code: 1, message: 'User denied Geolocation' };
  const FAILURES = {
    outage: { code: 2, message: 'Position update is unavailable' },
    lost: { code: 2, message: 'Position update is unavailable' },
    timeout: { code: 3, message: 'Timeout expired' },
  };
  const LONGEST_TIMER_MS = 2 ** 31 - 1;
  const requests = new Set<Open>();
  let shown: Situation | undefined;
  /** The last position that the app was given. */
  let cached: Position | undefined;
  let hasPageAsked = false;

  const isAsking = () => !shown || shown.permission === 'prompt';
  const isAwake = (request: Open) => !request.isOfPage || shown?.foreground;
  const isRefused = () => shown?.permission === 'denied' || shown?.permission === 'dismissed';

  function end(request: Open): void {
    request.stopTimer?.();
    requests.delete(request);
  }

  function answer(request: Open, result: Position | Failure): void {
    if (!requests.has(request)) return;
    request.stopTimer?.();
    request.last = result;
    if ('timestamp' in result) request.sinceUnixMs = host.nowUnixMs();
    if (!request.isWatch || result === DENIED) end(request);
    try {
      if ('timestamp' in result) request.onPosition((cached = result));
      else request.onFailure(result);
    } catch (error) {
      host.report(error);
    }
  }

  /** What needs no reading: a cached position, or a time-out of no length. */
  function begin(request: Open): void {
    const { timeoutMs, maximumAgeMs } = request;
    request.sinceUnixMs = host.nowUnixMs();
    const ageMs = cached ? host.nowUnixMs() - cached.timestamp : -1;
    if (cached && ageMs >= 0 && ageMs < maximumAgeMs) answer(request, cached);
    else if (timeoutMs === 0) answer(request, FAILURES.timeout);
    else if (timeoutMs <= LONGEST_TIMER_MS) {
      request.stopTimer = host.after(timeoutMs, () => answer(request, FAILURES.timeout));
    }
  }

  /** A browser has one provider for all requests, so the most demanding decides. */
  function isFrugal({ isOfPage }: Open): boolean {
    if (!isOfPage || !shown?.platform.isFrugal) return false;
    return !Array.from(requests).some(({ wantsAccuracy }) => wantsAccuracy);
  }

  function offer(request: Open, position: Position): void {
    const { last, needsSatellites } = request;
    if (needsSatellites && position.isFallback) return;
    const frugal = isFrugal(request) && position.frugal;
    if (!frugal) return answer(request, position);
    // One scan stands behind several fixes.
    const isTold = last && 'timestamp' in last && last.timestamp === frugal.timestamp;
    if (!isTold) answer(request, frugal);
  }

  function serve(request: Open): void {
    if (!shown || isAsking() || !isAwake(request) || !requests.has(request)) return;
    if (isRefused()) return answer(request, DENIED);
    const { reading, serial, platform } = shown;
    if (request.serial === serial) return;
    const isNew = request.serial === undefined;
    request.serial = serial;
    if (isNew) begin(request);
    if (reading === request.last) return;
    if (typeof reading === 'object') return offer(request, reading);
    // No phone gives a time-out that was not asked for, or gives one early.
    const isOverdue = !isNew && host.nowUnixMs() - request.sinceUnixMs >= request.timeoutMs;
    const hearsLoss = request.isOfPage ? platform.tellsLoss : !request.ignoresLoss;
    const isTold = { outage: true, lost: hearsLoss, timeout: isOverdue };
    if (reading !== 'waiting' && isTold[reading]) answer(request, FAILURES[reading]);
  }

  return {
    ask(wanted) {
      const request: Open = { ...wanted, sinceUnixMs: 0 };
      requests.add(request);
      hasPageAsked ||= wanted.isOfPage === true;
      host.soon(() => serve(request));
      return () => end(request);
    },
    show(situation) {
      const isBack = situation.foreground && shown?.foreground === false;
      shown = situation;
      if (isAsking() || isRefused()) cached = undefined;
      const open = Array.from(requests);
      for (const request of open) {
        if (isBack && request.isOfPage) request.sinceUnixMs = host.nowUnixMs();
        if (isAsking()) {
          request.stopTimer?.();
          request.serial = undefined;
        } else serve(request);
      }
      return open.some(isAwake) && !isAsking() && !isRefused();
    },
    permissionState() {
      if (!shown || (shown.platform.hidesPermission && !hasPageAsked)) return 'prompt';
      if (shown.permission === 'approximate') return 'granted';
      return shown.permission === 'dismissed' ? 'prompt' : shown.permission;
    },
  };
}
