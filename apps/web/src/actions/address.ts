// The address bar names the file and the camera, so a reload or a link shows the same view.

import { type LatLon, moveBy, stemOf } from '@wayfield/trace-format';
import { centreOf } from '@wayfield/world';
import { openWorld, setupFiles } from '../derived/files.ts';
import { areNamesFound } from '../derived/names.ts';
import { freshPreview } from '../derived/run.ts';
import { activeDevice } from '../derived/scenario.ts';
import { debounce } from '../model/async.ts';
import { cameraText, flyTo, framing, moveCamera, parseCamera, useCamera } from '../state/camera.ts';
import { doc } from '../state/document.ts';
import { watch } from '../state/track.ts';

const CAMERA_REST_MS = 200;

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

function writeAddress(): void {
  const { path } = doc;
  const query = new URLSearchParams({ file: path });
  if (path) history.replaceState(null, '', `?${query}#${cameraText(useCamera.getState())}`);
}

export function followAddress(): void {
  const linked = parseCamera(location.hash.slice(1));
  if (linked) moveCamera(linked);
  let framedPath = linked ? new URLSearchParams(location.search).get('file') : '';

  const pathToFrame = () => (doc.path && doc.path !== framedPath ? doc.path : undefined);
  watch(
    () => [pathToFrame(), pathToFrame() && subject()],
    ([path, places]) => {
      if (!path || !places || path === framedPath) return;
      framedPath = path;
      // Whoever has begun to draw while it loaded keeps their view.
      if (doc.past.length === 0 && !doc.mark) moveCamera(framing(places) ?? {});
    },
  );
  useCamera.subscribe(debounce(CAMERA_REST_MS, writeAddress));
  watch(
    () => [doc.path],
    ([path]) => {
      document.title = path ? `${stemOf(path)} · Wayfield` : 'Wayfield';
      writeAddress();
    },
  );
}
