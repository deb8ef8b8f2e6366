import { distanceM, type LatLon } from '@wayfield/trace-format';
import type { Area } from '../../model/areas.ts';
import { freeId } from '../../model/names.ts';
import { position } from '../../model/route.ts';
import type { Pointer, ToolState } from '../../model/tool.ts';
import { doc, select } from '../../state/document.ts';
import { editScenario, previewEdit } from '../edit.ts';
import { dragging, grabHandle } from './dragging.ts';

const DEFAULT_RADIUS_M = 50;
const DEFAULT_DWELL_S = 30;
const SAME_CORNER_PX = 8;

function addGeofence(shape: Area, apply = editScenario): void {
  apply(({ geofences }) => {
    geofences.push({ id: freeId('zone', geofences), ...shape, dwellS: DEFAULT_DWELL_S });
  });
  select({ kind: 'geofence', index: doc.scenario.geofences.length - 1 });
}

function grabGeofence(pointer: Pointer, after: ToolState): ToolState | undefined {
  const hits = pointer.hits.filter(({ kind }) => kind === 'geofence');
  return grabHandle({ ...pointer, hits }, after);
}

export function circleTool(): ToolState {
  const idle: ToolState = {
    hint: 'Drag from the centre of the geofence to its edge.',
    click: ({ place }) => addGeofence({ ...position(place), radiusM: DEFAULT_RADIUS_M }),
    grab(from) {
      const moving = grabGeofence(from, idle);
      if (moving) return moving;
      return dragging(idle, ({ place }) => {
        const radiusM = Math.max(1, Math.round(distanceM(from.place, place)));
        addGeofence({ ...position(from.place), radiusM }, previewEdit);
      });
    },
  };
  return idle;
}

export function polygonTool(): ToolState {
  const idle: ToolState = {
    hint: 'Click the corners of the geofence.',
    click: ({ place }) => outlining([place], place),
    grab: (pointer) => grabGeofence(pointer, idle),
  };

  function close(corners: LatLon[]): ToolState | undefined {
    if (corners.length < 3) return undefined;
    addGeofence({ polygon: corners.map(position) });
    return idle;
  }

  const outlining = (corners: LatLon[], cursor: LatLon): ToolState => ({
    hint: 'Click the next corner. Enter, or the first corner, closes it; Backspace takes one back.',
    sketch: [...corners, cursor, corners[0]!],
    move: ({ place }) => outlining(corners, place),
    click({ place, metresPerPixel }) {
      const isAt = (corner: LatLon) => distanceM(corner, place) < SAME_CORNER_PX * metresPerPixel;
      if (isAt(corners[0]!) || isAt(corners.at(-1)!)) return close(corners);
      return outlining([...corners, place], place);
    },
    confirm: () => close(corners),
    erase: () => (corners.length > 1 ? outlining(corners.slice(0, -1), cursor) : idle),
    cancel: () => idle,
  });
  return idle;
}
