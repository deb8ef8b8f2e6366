// The editor below its views, in Node: on a real bridge's files, with its engines on this thread.

import { expose } from 'comlink';
import { expect, onTestFinished, vi } from 'vitest';
import { scenarioText, testBridge } from '../../../bridge/src/test-support/bridge.ts';
import { stopSaving } from '../actions/files/autosave.ts';
import { openFile } from '../actions/files/open.ts';
import { Engine } from '../engine/engine.ts';
import { bridge, useBridge } from '../state/bridge.ts';
import { watch } from '../state/track.ts';
import { useView } from '../state/view.ts';
import { fakeStorage } from './storage.ts';

function Worker() {
  const { port1, port2 } = new MessageChannel();
  expose(new Engine(), port1);
  return Object.assign(port2, { terminate: () => port2.close() });
}

/** Opens `scenario` in a workspace of its own. `shown` is what a view would be watching. */
export async function openEditor(scenario: object, shown: (() => unknown)[] = []) {
  const server = await testBridge({ unwatched: true });
  const realFetch = fetch;
  vi.stubGlobal('Worker', Worker);
  vi.stubGlobal('localStorage', fakeStorage());
  vi.stubGlobal('fetch', (route, init) => realFetch(new URL(route, server.url), init));
  useView.setState(useView.getInitialState());
  useBridge.setState({ ...useBridge.getInitialState(), visit: bridge.visit + 1 });

  /** As another program would, with the word that the bridge would send of it. */
  async function write(path: string, body: string) {
    const { etag } = (await server.request(`GET /api/files/${path}`)).headers;
    const headers = etag?.startsWith('"') ? { 'If-Match': etag } : {};
    const answer = await server.request(`PUT /api/files/${path}`, { body, headers });
    expect(answer.status).toBe(200);
    useBridge.setState({ changed: { ...bridge.changed, [path]: answer.body.etag } });
  }
  await write('own.scenario.json', scenarioText(scenario));
  await openFile('own.scenario.json');
  const stop = watch(
    () => shown.map((read) => read()),
    () => {},
  );
  onTestFinished(() => {
    stop();
    stopSaving();
    vi.unstubAllGlobals();
  });
  return { ...server, write };
}
