// The app's own copies of React and React Native. Jest gives them through its registry, with its mocks.

import { createRequire } from 'node:module';
import type * as React from 'react';

export type AppStateListener = (state?: string) => void;

export interface ReactNative {
  Platform?: { OS?: string };
  AppState?: {
    addEventListener: {
      (type: string, listener: AppStateListener): { remove(): void };
      /** Under React Native's preset. */
      mock?: {
        calls: [string, AppStateListener][];
        results: { value?: { remove?: { mock?: { calls: unknown[] } } } }[];
      };
    };
  };
}

const load = (name: string) => createRequire(import.meta.url)(name);

function loadIfAble(name: string) {
  try {
    return load(name);
  } catch {
    return {};
  }
}

export const appReact = (): typeof React => load('react');

/** React has had it under this name since 18.3. */
export const appAct = (): typeof React.act | undefined => loadIfAble('react').act;

/** A web app has none, and it loads only under a preset that compiles it. */
export const appReactNative = (): ReactNative => loadIfAble('react-native');
