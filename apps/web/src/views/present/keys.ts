import type { ScreenInput } from '@wayfield/protocol';

type Key = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'> & {
  getModifierState(key: 'AltGraph'): boolean;
};

/** Escape lets the keyboard leave the phone. The rest only change the next key. */
const NOT_SENT = /^(Escape|Shift|Control|Meta|Alt|AltGraph|CapsLock|Dead|Process|F\d+)$/;
/** Those that edit text. Pasting has an event of its own, and the others are the browser's. */
const COMMAND_KEYS = /^([acxyz]|Arrow\w+|Home|End|Backspace|Delete|Enter)$/i;

/** What the app gets of a key that is pressed in the phone, if it gets it. */
export function inputOf(event: Key): ScreenInput | undefined {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (NOT_SENT.test(key)) return undefined;
  const isCharacter = Array.from(key).length === 1;
  // Windows reports AltGr as Ctrl with Alt.
  const isAltGr = event.getModifierState('AltGraph') || (ctrlKey && altKey);
  const isCommand = (ctrlKey || metaKey) && !isAltGr;
  if (isCharacter && !isCommand) return { type: 'key', key };
  if (isCommand && !COMMAND_KEYS.test(key)) return undefined;
  const keys = [isCommand && 'ControlOrMeta', shiftKey && 'Shift', key];
  return { type: 'key', key: keys.filter(Boolean).join('+') };
}
