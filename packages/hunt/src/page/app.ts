import type { Page } from 'playwright-core';
import type { Session } from '@wayfield/testing';
import type { Address } from '@wayfield/trace-format';
import type { OtherAnswers } from './gate/other-answers.ts';

/** What to type into the field with this selector. */
export interface Entry {
  field: string;
  text: string;
}

/** A control to press, by its selector, something to type, or simulated seconds to wait. */
export type Action = string | Entry | number;

export const isPress = (action: Action) => typeof action === 'string';
export const isWait = (action: Action) => typeof action === 'number';
export const isEntry = (action: Action) => typeof action === 'object';

export function describeAction(action: Action): string {
  if (isPress(action)) return action;
  return isWait(action) ? `a wait of ${action} s` : `typing "${action.text}" in ${action.field}`;
}

export type SetUp = (given: { page: Page; wayfield: Session }) => unknown;

/** A page, and how it is made to ask for the position. */
export interface App {
  url: Address;
  /** The user's own script, which runs once the page has loaded. It may go anywhere. */
  setUp?: SetUp;
  /** The user's own presses, which follow it. */
  clicks?: Action[];
  /** What the hunt has found to start the tracking. */
  start?: Action[];
  /** The controls that switch the tracking. A page may have no `off`; `reveal` brings a hidden `on` back. */
  toggle?: { off?: string; reveal?: string; on: string };
  /** Those that pause it and go on, where that is not the switch. */
  pause?: { off: string; on: string };
  submitForms?: boolean;
  /** How withheld requests are answered, if not with an empty success. */
  answers?: OtherAnswers;
}

/** The control that makes the page ask, if it takes one. */
export function startControlOf({ toggle, clicks = [], start = [] }: App): string | undefined {
  return toggle?.on ?? [...clicks, ...start].findLast(isPress);
}
