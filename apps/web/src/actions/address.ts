// The address bar names the file and the camera, so a reload or a link shows the same view.

import { stemOf } from '@wayfield/trace-format';
import { debounce } from '../model/async.ts';
import { cameraText, moveCamera, parseCamera, useCamera } from '../state/camera.ts';
import { doc } from '../state/document.ts';
import { watch } from '../state/track.ts';
import { frameOpenedFiles } from './framing.ts';

const CAMERA_REST_MS = 200;

function writeAddress(): void {
  const { path } = doc;
  const query = new URLSearchParams({ file: path });
  if (path) history.replaceState(null, '', `?${query}#${cameraText(useCamera.getState())}`);
}

export function followAddress(): void {
  const linked = parseCamera(location.hash.slice(1));
  if (linked) moveCamera(linked);
  frameOpenedFiles(linked ? new URLSearchParams(location.search).get('file') : null);
  useCamera.subscribe(debounce(CAMERA_REST_MS, writeAddress));
  watch(
    () => [doc.path],
    ([path]) => {
      document.title = path ? `${stemOf(path)} · Wayfield` : 'Wayfield';
      writeAddress();
    },
  );
}
