// Brings what a file is about into view.

import type { WrittenScenario } from '@wayfield/sim';
import { type LatLon, moveBy } from '@wayfield/trace-format';
import { centreOf } from '@wayfield/world';
import { openWorld, setupFiles } from '../derived/files.ts';
import { areNamesFound } from '../derived/names.ts';
import { freshPreview } from '../derived/run.ts';
import { activeDevice } from '../derived/scenario.ts';
import { isPlayable } from '../model/devices.ts';
import { flyTo, framing, moveCamera, useCamera } from '../state/camera.ts';
import { doc } from '../state/document.ts';
import { watch } from '../state/track.ts';

/** The route, else the run, else the world; nothing while that is still being loaded. */
function subject(): LatLon[] | undefined {
  const { route, track, follows } = activeDevice();
  const [world, files] = [openWorld(), setupFiles()];
  if ((!files || !areNamesFound()) && route?.some(({ place }) => place)) return undefined;
  if (route?.length) return route;
  if (track || follows || doc.recording) {
    return freshPreview()?.samples.flatMap(({ truth, fix }) => truth ?? fix ?? []);
  }
  if (!files || !world) return files && [];
  // A new scenario in the world that is on screen starts from the same view.
  if (world.contains(useCamera.getState().target)) return [];
  const middle = centreOf(world.data.bounds);
  return [moveBy(middle, -400, -250), moveBy(middle, 400, 250)];
}

export function showWholeRoute(): void {
  flyTo(framing(subject() ?? []) ?? {});
}

const isDrawn = ({ devices }: WrittenScenario) => devices.some(isPlayable);

/** The file was empty, and its first waypoints were clicked in the view that there is. */
const isBegunInView = () =>
  !isDrawn(doc.past[0] ?? doc.mark ?? doc.scenario) && isDrawn(doc.scenario);

/** Frames each file once it has loaded, except the one in view. Gives the function that ends it. */
export function frameOpenedFiles(framedPath: string | null): () => void {
  const pathToFrame = () => (doc.path && doc.path !== framedPath ? doc.path : undefined);
  return watch(
    () => [pathToFrame(), pathToFrame() && subject()],
    ([path, places]) => {
      if (!path || !places || path === framedPath) return;
      framedPath = path;
      if (!isBegunInView()) moveCamera(framing(places) ?? {});
    },
  );
}
