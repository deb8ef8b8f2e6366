import { createGeolocation, createSwitches, disguise } from '@wayfield/location';
import { type Capabilities, PAGE_MEANS } from '@wayfield/protocol';
import { InputError, PLATFORM_NAMES, platformOf } from '@wayfield/trace-format';
import { describeDrops } from '../session/drops.ts';
import type { Session } from '../session/session.ts';
import { appReactNative } from './app-modules.ts';
import { appStateOf } from './app-state.ts';
import { MockDevice, type MockOptions, slot } from './device.ts';

/** There is no page to turn or to reload. */
const CAPABILITIES: Capabilities = {
  ...PAGE_MEANS,
  alsoCarries: PAGE_MEANS.alsoCarries.filter((means) => !['rotation', 'restart'].includes(means)),
  wants: 'every',
};

/**
 * Makes `navigator.geolocation`, `navigator.permissions` and the stand-ins for Expo and React Native
 * follow a session, which then also advances fake timers. Returns a function that undoes it.
 */
export function mockLocation(session: Session, options: MockOptions = {}): () => void {
  if (typeof session?.attach !== 'function') {
    throw new InputError('mockLocation needs a session', 'Give it `await openSession(FILE)`');
  }
  const { Platform, AppState } = appReactNative();
  const platform =
    options.platform ??
    platformOf(session.run.header, session.device) ??
    PLATFORM_NAMES.find((name) => name === Platform?.OS);
  const device = new MockDevice(session, { ...options, platform });
  const drops = describeDrops('the mock', CAPABILITIES, session.run);
  if (drops) console.warn(`wayfield: ${drops}`);
  void session.attach(device);

  const earlier = slot.get();
  slot.set(device);
  const interfaces = {};
  const geolocation = createGeolocation(interfaces, device.locator.ask, 1);
  const showSwitches = globalThis.document && createSwitches(disguise);
  showSwitches?.(device.situation);
  device.onChange(() => showSwitches?.(device.situation));
  const undoings = [
    () => device.close(),
    () => slot.get() === device && slot.set(earlier),
    override(globalThis, { ...interfaces, navigator: globalThis.navigator ?? {} }),
    override(navigator, { geolocation, permissions: permissionsOf(device, navigator.permissions) }),
    () => showSwitches?.(),
    ...(AppState ? [override(AppState, appStateOf(device, AppState))] : []),
  ];
  return () => {
    for (const undo of undoings.splice(0).reverse()) undo();
  };
}

/** Returns a function that puts back what was there. */
function override(owner: object, fields: object): () => void {
  const before = Object.getOwnPropertyDescriptors(owner);
  Object.defineProperties(owner, Object.getOwnPropertyDescriptors(fields));
  return () => {
    for (const name of Object.keys(fields)) {
      if (before[name]) Object.defineProperty(owner, name, before[name]);
      else Reflect.deleteProperty(owner, name);
    }
  };
}

function permissionsOf(device: MockDevice, others: Permissions | undefined): Permissions {
  const stateNow = () => device.locator.permissionState();

  class PermissionStatus extends EventTarget {
    onchange: globalThis.PermissionStatus['onchange'] = null;
    readonly name = 'geolocation';
    get state() {
      return stateNow();
    }
  }

  return {
    async query(descriptor) {
      if (descriptor.name !== 'geolocation') {
        if (others) return others.query(descriptor);
        throw new TypeError(`The permission "${descriptor.name}" is not mocked`);
      }
      const status = new PermissionStatus();
      status.addEventListener('change', (event) => status.onchange?.(event));
      let told = stateNow();
      device.onChange(() => {
        if (told === stateNow()) return;
        told = stateNow();
        status.dispatchEvent(new Event('change'));
      });
      return status;
    },
  };
}
