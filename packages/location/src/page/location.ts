// Puts the model into a document. Browsers' own overrides have faults that no setting mends: they
// stamp fixes with the real time and lose those in a burst, Chromium sends a false error before
// each, and Firefox can report neither an outage nor that there is no position yet.

import { type Ask, createLocator, type Request } from '../locator.ts';
import { PLATFORMS } from '../platforms.ts';
import type { Situation } from '../situation.ts';
import { createGeolocation, type W3cPosition } from '../w3c.ts';
import { matchUserAgent } from './identity.ts';
import { createDiscard, dropWakeLocks } from './leaving.ts';
import { callInPage } from './source.ts';
import { createSwitches, disguise } from './switches.ts';
import { gateTimers } from './timers.ts';

/**
 * Resolves to whether a request of the page was there to hear it. With no situation, the page
 * goes back to the browser's own API.
 */
export type ShowInPage = (situation: Situation | undefined) => Promise<boolean>;

/** Far above the browser's own ids, which a page that we join late may hold too. */
export const FIRST_WATCH_ID = 1_000_000;

const PARTS = {
  createLocator,
  createGeolocation,
  createSwitches,
  disguise,
  gateTimers,
  createDiscard,
  dropWakeLocks,
};

export interface PageRules {
  needsSecureOrigin?: boolean;
  /** Whether requests that are open at the end of a run go on with the browser, which may prompt. */
  handsRequestsBack?: boolean;
}

/** An expression that installs the model, and gives a `ShowInPage`. */
export function pageLocationScript(rules: PageRules = {}): string {
  const parts = Object.entries(PARTS).map(([name, code]) => `${name}: ${code}`);
  const platforms = JSON.stringify(Object.values(PLATFORMS));
  const identity = callInPage(matchUserAgent, platforms, String(disguise));
  const model = callInPage(
    installLocation,
    `{ ${parts.join(', ')} }`,
    `${FIRST_WATCH_ID}, ${JSON.stringify(rules)}`,
  );
  return `(${identity}, ${model})`;
}

/** Runs in the page, so it can use nothing else of this file. */
function installLocation(parts: typeof PARTS, firstId: number, rules: PageRules): ShowInPage {
  const { needsSecureOrigin = true, handsRequestsBack = false } = rules;
  const { geolocation, permissions } = navigator;
  const { watchPosition, clearWatch } = geolocation;
  const { query } = Permissions.prototype;
  const holdTimers = parts.gateTimers();
  const { setTimeout, clearTimeout, Date } = globalThis;
  const showSwitches = parts.createSwitches(parts.disguise);
  const discard = parts.createDiscard(parts.disguise);
  parts.dropWakeLocks();

  const tasks: (() => void)[] = [];
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => tasks.shift()?.();
  const locator = parts.createLocator({
    nowUnixMs: Date.now,
    after: (delayMs, task) => clearTimeout.bind(null, setTimeout(task, delayMs)),
    soon: (task) => port2.postMessage(tasks.push(task)),
    report: (error) => reportError(error),
  });

  const askBrowser: Ask<W3cPosition> = (request) => {
    const id = watchPosition.call(
      geolocation,
      ({ coords, timestamp }) => request.onPosition({ coords: coords.toJSON(), timestamp }),
      ({ code, message }) => request.onFailure({ code, message }),
      {
        enableHighAccuracy: request.wantsAccuracy,
        timeout: request.timeoutMs,
        maximumAge: request.maximumAgeMs,
      },
    );
    return () => clearWatch.call(geolocation, id);
  };

  /** Each open request, with what cancels it at its present source. */
  const open = new Map<Request<W3cPosition>, () => void>();
  let source: Ask<W3cPosition> = locator.ask;
  const ask: Ask<W3cPosition> = (wanted) => {
    const cancel = () => (open.get(request)?.(), void open.delete(request));
    // A watch that the browser refuses between two runs lasts into the next.
    const isLast = (code?: number) => !wanted.isWatch || (code === 1 && source !== askBrowser);
    const request: Request<W3cPosition> = {
      ...wanted,
      onPosition: (position) => (isLast() && cancel(), wanted.onPosition(position)),
      onFailure: (failure) => (isLast(failure.code) && cancel(), wanted.onFailure(failure)),
    };
    open.set(request, (document.defaultView ? source : askBrowser)(request));
    return cancel;
  };
  function useSource(next: Ask<W3cPosition>, movesOpenRequests: boolean): void {
    if (next === source) return;
    source = next;
    if (!movesOpenRequests) return;
    open.forEach((stop, request) => (stop(), open.set(request, source(request))));
  }
  parts.createGeolocation(globalThis, ask, firstId, geolocation);

  let isSimulated = false;
  const state = () => (isSimulated ? locator.permissionState() : undefined);
  let onShown = () => {};
  const firstShown = new Promise<void>((resolve) => (onShown = resolve));
  const statuses = new Set<PermissionStatus>();
  Permissions.prototype.query = async function (descriptor) {
    const status = await query.call(this, descriptor);
    if (descriptor.name !== 'geolocation') return status;
    await firstShown;
    parts.disguise(status, 'state', state);
    statuses.add(status);
    return status;
  };

  /** Such a document is left to the browser, which refuses it in its own words. */
  async function isBarred(): Promise<boolean> {
    if (needsSecureOrigin && !isSecureContext) return true;
    const { featurePolicy } = document as {
      featurePolicy?: { allowsFeature(name: string): boolean };
    };
    if (featurePolicy) return !featurePolicy.allowsFeature('geolocation');
    if (window === top || !isSecureContext) return false;
    return (await query.call(permissions, { name: 'geolocation' })).state === 'denied';
  }
  const barred = isBarred().catch(() => false);

  return async (given) => {
    const situation = (await barred) ? undefined : given;
    const before = state();
    isSimulated = situation !== undefined;
    showSwitches(given);
    if (given?.locked === 'discarded') discard(given.platform.hasLifecycle);
    useSource(situation ? locator.ask : askBrowser, handsRequestsBack || !before || !!situation);
    const isHeard = situation !== undefined && locator.show(situation);
    holdTimers(given?.locked);
    if ((state() ?? 'granted') !== (before ?? 'granted')) {
      for (const status of statuses) status.dispatchEvent(new Event('change'));
    }
    onShown();
    return isHeard;
  };
}
