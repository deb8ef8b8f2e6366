import { isOnFoot } from '@wayfield/sim';
import { seek } from '../../actions/transport.ts';
import { clock } from '../../model/format.ts';
import { MODE_NAMES, type ModeSpan } from '../../model/modes.ts';
import { Tip } from '../ui/buttons.tsx';
import { MODE_ICONS } from '../ui/mode-icons.ts';
import { percent } from './chart-path.ts';

export function ModeLane({ spans, durationMs }: { spans: ModeSpan[]; durationMs: number }) {
  return (
    <nav className="mode-lane" aria-label="Modes">
      {spans.map(({ mode, samples }) => {
        const [fromMs, toMs] = [samples[0]!.timeMs, samples.at(-1)!.timeMs];
        const text = `${MODE_NAMES[mode]}, ${clock(fromMs)} to ${clock(toMs)}`;
        const Icon = MODE_ICONS[mode];
        return (
          <Tip key={fromMs} label={text} side="top">
            <button
              aria-label={text}
              data-on-foot={isOnFoot(mode)}
              style={{
                left: percent(fromMs, durationMs),
                width: percent(toMs - fromMs, durationMs),
              }}
              onClick={() => seek(fromMs)}
            >
              <Icon />
              <span>{MODE_NAMES[mode]}</span>
            </button>
          </Tip>
        );
      })}
    </nav>
  );
}
