// Where the open scenario's named waypoints and geofences are.

import { planner } from '../engine/workers.ts';
import { namedIn, type Names, namesOnEarth } from '../model/named.ts';
import { useCamera } from '../state/camera.ts';
import { doc } from '../state/document.ts';
import { derive, steady } from '../state/track.ts';
import { isOnEarth, openWorld, setupFiles } from './files.ts';
import { job, whileSame } from './job.ts';

const withNames = steady(() => {
  const scenario = doc.mark ?? doc.scenario;
  return isOnEarth() && namedIn(scenario).length > 0 ? scenario : undefined;
});

const finding = job({
  input() {
    const [files, scenario] = [setupFiles(), withNames()];
    return files && scenario && { files, scenario, path: doc.path };
  },
  work: ({ files, scenario }) => planner(files).findNames(scenario),
  standsIn: whileSame('path'),
});

/** On the planet that takes tiles, and so a while. */
export const areNamesFound = derive(() => !finding().isBusy);

const found = derive(() => finding().value);

export const openNames = derive((): Names | undefined =>
  isOnEarth() ? namesOnEarth(found(), useCamera.getState().target) : openWorld(),
);
