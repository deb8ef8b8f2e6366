import type { Mode } from '@wayfield/world';
import type { Sample } from './samples.ts';

export const MODE_NAMES: Record<Mode, string> = {
  walk: 'Walk',
  run: 'Run',
  bike: 'Bike',
  drive: 'Drive',
  rail: 'Rail',
  boat: 'Boat',
  fly: 'Fly',
};

export interface ModeSpan {
  mode: Mode;
  /** The last is the first of the next span. */
  samples: Sample[];
}

/** The stretches of a run that are each in one mode. None if the mode never changes. */
export function modeSpans(samples: Sample[]): ModeSpan[] {
  const spans: ModeSpan[] = [];
  for (const sample of samples) {
    const [mode, last] = [sample.truth?.mode, spans.at(-1)];
    last?.samples.push(sample);
    if (mode && mode !== last?.mode) spans.push({ mode, samples: [sample] });
  }
  return spans.length > 1 ? spans : [];
}
