import type { ScreenInput, ScreenPrompt } from '@wayfield/protocol';
import { Check } from 'lucide-react';
import {
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  useEffect,
  useRef,
  useState,
} from 'react';
import { socket, watchScreen } from '../../bridge/socket.ts';
import type { OpenTarget } from '../../derived/targets.ts';
import { reportError } from '../../state/notices.ts';
import { Button } from '../ui/buttons.tsx';
import { inputOf } from './keys.ts';

export const sendToScreen = (input: ScreenInput) => void socket.emit('screenInput', input);

function fractionsOf({ currentTarget, clientX, clientY }: MouseEvent) {
  const { x, y, width, height } = currentTarget.getBoundingClientRect();
  return { x: (clientX - x) / width, y: (clientY - y) / height };
}

/** The pointer is a finger, so a drag is a swipe. */
const touch = (type: 'down' | 'move' | 'up') => (event: PointerEvent) => {
  const { currentTarget, pointerId } = event;
  if (type === 'down' && event.isPrimary && event.button === 0)
    currentTarget.setPointerCapture(pointerId);
  if (currentTarget.hasPointerCapture(pointerId))
    sendToScreen({ type, ...fractionsOf(event), isTouch: true });
};

function press(event: KeyboardEvent<HTMLElement>): void {
  if (event.key === 'Escape') event.currentTarget.blur();
  const input = inputOf(event);
  if (!input) return;
  event.preventDefault();
  sendToScreen(input);
}

/** A button cannot be pasted into, so the event comes to the document. */
function paste({ clipboardData }: ClipboardEvent): void {
  const text = clipboardData?.getData('text');
  if (text && document.activeElement?.matches('.phone-screen'))
    sendToScreen({ type: 'text', text });
}

interface PromptProps extends ScreenPrompt {
  onAnswer(this: void): void;
}

function Prompt({ kind, message, text: firstText = '', choices, onAnswer }: PromptProps) {
  const [text, setText] = useState(firstText);
  const answer = (given: { text?: string; choice?: number }) => () => {
    sendToScreen({ type: 'answer', ...given });
    onAnswer();
  };
  return (
    <div className="veil phone-veil">
      <section className="card phone-prompt" aria-label="The app asks" data-takes-keys>
        {kind !== 'list' && <p>{kind === 'beforeunload' ? 'Leave this page?' : message}</p>}
        {kind === 'prompt' && (
          <input
            className="input"
            aria-label={message}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        )}
        {choices && (
          <div className="choices">
            {choices.map(({ label, isChosen, isDisabled }, choice) => (
              <button
                key={choice}
                type="button"
                className="row"
                aria-current={isChosen}
                disabled={isDisabled}
                onClick={answer({ choice })}
              >
                <span className="clipped">{label}</span>
                {isChosen && <Check />}
              </button>
            ))}
          </div>
        )}
        <div className="actions">
          {kind !== 'alert' && <Button onClick={answer({})}>Cancel</Button>}
          {kind !== 'list' && (
            <Button primary onClick={answer({ text })}>
              OK
            </Button>
          )}
        </div>
      </section>
    </div>
  );
}

/** Pictures of the target's page, not the page itself, which may forbid framing. */
export function Screen({ agent, spec, prompt }: OpenTarget) {
  const [frame, setFrame] = useState<string>();
  const screen = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    socket.on('screenFrame', setFrame);
    watchScreen({ agent, spec }).then(() => sendToScreen({ type: 'fit' }), reportError);
    document.addEventListener('paste', paste);
    return () => {
      document.removeEventListener('paste', paste);
      socket.off('screenFrame', setFrame);
      watchScreen(null).catch(() => {});
    };
  }, [agent, spec]);

  return (
    <>
      {frame ? (
        <button
          type="button"
          ref={screen}
          className="phone-screen"
          data-takes-keys
          onPointerDown={touch('down')}
          onPointerMove={touch('move')}
          onPointerUp={touch('up')}
          onPointerCancel={touch('up')}
          onWheel={(event) =>
            sendToScreen({ type: 'wheel', ...fractionsOf(event), deltaY: event.deltaY })
          }
          // While the app asks something, Tab leads to the answers.
          onKeyDown={(event) => (prompt && event.key === 'Tab') || press(event)}
        >
          <img src={`data:image/jpeg;base64,${frame}`} alt="The app under test" draggable={false} />
        </button>
      ) : (
        <p className="phone-note">Waiting for the app’s screen…</p>
      )}
      {prompt && (
        <Prompt key={prompt.message} {...prompt} onAnswer={() => screen.current?.focus()} />
      )}
    </>
  );
}
