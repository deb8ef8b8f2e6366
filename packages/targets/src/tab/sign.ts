import type { Situation } from '@wayfield/location';

/** With `null`, the place is the real one and there is no sign. */
export type ShowSign = (situation: Situation | null) => void;

/**
 * Out of reach of the page's selectors, styles and clicks, and made in ways that no
 * Content-Security-Policy forbids. Runs in the page, so it can use nothing else of this file.
 */
export function createSign(): ShowSign {
  const holder = document.createElement('wayfield-sign');
  const [sign, dot, text] = [
    document.createElement('div'),
    document.createElement('span'),
    new Text(),
  ];
  holder.style.cssText = 'display: contents !important';
  sign.style.cssText = `all: initial; position: fixed; z-index: 2147483647; pointer-events: none;
    left: 50%; bottom: calc(8px + env(safe-area-inset-bottom)); translate: -50%;
    display: flex; align-items: center; gap: 6px; padding: 3px 10px 3px 8px; border-radius: 12px;
    background: #171c26e6; color: #fff; box-shadow: 0 0 0 1px #ffffff40;
    font: 500 11px/16px system-ui, sans-serif; white-space: nowrap`;
  dot.style.cssText = 'width: 7px; height: 7px; border-radius: 50%';
  sign.append(dot, text);
  holder.attachShadow({ mode: 'closed' }).append(sign);

  return (situation) => {
    if (!situation) return holder.remove();
    const hasFix = typeof situation.reading === 'object';
    dot.style.background = hasFix ? '#2fd0a0' : '#ffbe45';
    text.data = `Location simulated by Wayfield${hasFix ? '' : ' · no fix'}`;
    if (!holder.isConnected) document.documentElement.append(holder);
  };
}
