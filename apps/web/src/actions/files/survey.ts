import { InputError, stemOf } from '@wayfield/trace-format';
import { placeOrder, type Progress } from '../../bridge/orders.ts';
import { freePath } from '../../bridge/rest.ts';
import { isOnEarth } from '../../derived/files.ts';
import { relativeTo } from '../../model/paths.ts';
import { takeAliases } from '../../model/transmitters.ts';
import { doc } from '../../state/document.ts';
import { inform } from '../../state/notices.ts';
import { requireLeave } from '../../state/planet.ts';
import { usePreferences } from '../../state/preferences.ts';
import { queueDrop } from '../../state/view.ts';
import { laterEdit } from '../edit.ts';
import { openWorldName } from './open.ts';

export interface SurveyOptions {
  anonymize: boolean;
  keepInvented: boolean;
  /** In the workspace. It places the scans of a survey that has no positions. */
  track?: string;
}

export function offerSurvey(file: File): void {
  if (!openWorldName() || doc.recording) {
    throw new InputError(
      `${file.name} is a survey of signals, which goes into a world`,
      'Open a scenario in the place where it was made, and drop it again',
    );
  }
  if (isOnEarth()) requireLeave();
  queueDrop({ kind: 'survey', file });
}

/** Writes a new world and switches to it, so that Undo goes back to the one before. */
export async function importSurvey(
  file: File,
  { anonymize, keepInvented, track }: SurveyOptions,
  { signal, onProgress }: { signal: AbortSignal; onProgress(this: void, progress: Progress): void },
): Promise<void> {
  const [world, edit] = [openWorldName()!, laterEdit()];
  const stem = stemOf(world).replace(/-surveyed(-\d+)?$/, '');
  const query = new URLSearchParams({
    world,
    path: await freePath(`${stem}-surveyed`, '.world.json'),
    name: file.name,
    anonymize: `${anonymize}`,
    keepInvented: `${keepInvented}`,
    ...(track && { track }),
  });
  const { path, notices, aliases } = await placeOrder(
    `surveys?${query}`,
    { body: file, signal },
    onProgress,
  );
  edit((scenario) => {
    scenario.world = relativeTo(doc.path, path);
    if (aliases) takeAliases(scenario, aliases);
  });
  usePreferences.setState({ transmitters: true });
  inform([`The scenario now uses ${path}.`, ...notices].join(' '));
}
