import { isAllowed } from '@wayfield/location';
import { appReact } from '../app-modules.ts';
import { type MockDevice, mockedDevice } from '../device.ts';
import { errorOf } from './platform.ts';
import { type LocationPermissionResponse, PermissionStatus } from './types.ts';

type Scope = 'foreground' | 'background';
type Query = () => Promise<LocationPermissionResponse>;

function responseOf(device: MockDevice, scope: Scope): LocationPermissionResponse {
  const { platform, allowsBackground, situation } = device;
  const { permission } = situation;
  const hasSome = isAllowed(permission);
  const granted = hasSome && (scope === 'foreground' || allowsBackground);
  const isCoarse = permission === 'approximate';
  // Android reports a prompt that was closed as a refusal, but one that may be asked about again.
  const isOpen = permission === 'prompt' || (permission === 'dismissed' && platform === 'ios');
  const { GRANTED, UNDETERMINED, DENIED } = PermissionStatus;
  const iosScope = allowsBackground ? 'always' : 'whenInUse';
  return {
    status: granted ? GRANTED : isOpen ? UNDETERMINED : DENIED,
    granted,
    canAskAgain: granted || permission === 'prompt' || permission === 'dismissed',
    expires: 'never',
    ...(platform === 'ios'
      ? { ios: { scope: hasSome ? iosScope : 'none', accuracy: isCoarse ? 'reduced' : 'full' } }
      : { android: { accuracy: !hasSome ? 'none' : isCoarse ? 'coarse' : 'fine' } }),
  };
}

/** Unlike a browser, Expo never prompts by itself: a call without the permission is refused. */
export function permittedDevice(scope: Scope): MockDevice {
  const device = mockedDevice();
  if (!responseOf(device, scope).granted) throw errorOf(device, scope);
  return device;
}

async function request(scope: Scope): Promise<LocationPermissionResponse> {
  const device = mockedDevice();
  await device.promptAnswered();
  return responseOf(device, scope);
}

export const getForegroundPermissionsAsync: Query = async () =>
  responseOf(mockedDevice(), 'foreground');
export const getBackgroundPermissionsAsync: Query = async () =>
  responseOf(mockedDevice(), 'background');
export const requestForegroundPermissionsAsync: Query = () => request('foreground');
export const requestBackgroundPermissionsAsync: Query = () => request('background');

function hookOf(get: Query, ask: Query) {
  return function usePermissions(
    options: { get?: boolean; request?: boolean } = {},
  ): [LocationPermissionResponse | null, Query, Query] {
    const react = appReact();
    const [response, setResponse] = react.useState<LocationPermissionResponse | null>(null);
    const [askAndKeep, getAndKeep] = react.useMemo(() => {
      const kept = (query: Query) => () => query().then((answer) => (setResponse(answer), answer));
      return [kept(ask), kept(get)];
    }, []);
    const atFirst = options.request ? askAndKeep : (options.get ?? true) && getAndKeep;
    react.useEffect(() => void (atFirst && atFirst()), [atFirst]);
    return [response, askAndKeep, getAndKeep];
  };
}

export const useForegroundPermissions = hookOf(
  getForegroundPermissionsAsync,
  requestForegroundPermissionsAsync,
);
export const useBackgroundPermissions = hookOf(
  getBackgroundPermissionsAsync,
  requestBackgroundPermissionsAsync,
);
