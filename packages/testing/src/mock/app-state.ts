// React Native's presets put an `AppState` there that never fires. These members make it follow.

import type { AppStateListener, ReactNative } from './app-modules.ts';
import type { MockDevice } from './device.ts';

type AppState = NonNullable<ReactNative['AppState']>;

/** Those that the app added as it loaded, before there was a session. */
function earlierListeners({ addEventListener: { mock } }: AppState) {
  const isRemoved = (at: number) => mock?.results[at]?.value?.remove?.mock?.calls.length !== 0;
  return (mock?.calls ?? []).map(([type, listener], at) => ({
    type,
    listener: (state?: string) => isRemoved(at) || listener(state),
  }));
}

export function appStateOf(device: MockDevice, original: AppState) {
  const listeners = new Set<{ type: string; listener: AppStateListener }>(
    earlierListeners(original),
  );
  const stateNow = () => (device.situation.foreground ? 'active' : 'background');
  let state: string = stateNow();

  function emit(type: string, value?: string): void {
    for (const each of Array.from(listeners)) {
      try {
        if (each.type === type && listeners.has(each)) each.listener(value);
      } catch (error) {
        device.report(error);
      }
    }
  }

  device.onChange(() => {
    if (state === stateNow()) return;
    const isLeaving = state === 'active';
    if (device.platform === 'ios' && isLeaving) emit('change', (state = 'inactive'));
    emit('change', (state = stateNow()));
    if (device.platform === 'android') emit(isLeaving ? 'blur' : 'focus');
  });
  return {
    get currentState() {
      return state;
    },
    /** A test's own. */
    set currentState(value) {
      state = value;
    },
    addEventListener(type: string, listener: AppStateListener) {
      const entry = { type, listener };
      listeners.add(entry);
      return { remove: () => void listeners.delete(entry) };
    },
  };
}
