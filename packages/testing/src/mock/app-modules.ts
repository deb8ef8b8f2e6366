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

export const appReact = (): typeof React => createRequire(import.meta.url)('react');

/** A web app has none, and it loads only under a preset that compiles it. */
export function appReactNative(): ReactNative {
  try {
    return createRequire(import.meta.url)('react-native');
  } catch {
    return {};
  }
}
