import { distanceM, offsetBetween } from '@wayfield/trace-format';
import { transmitterId } from '@wayfield/world';
import { writtenScenario } from '../../derived/scenario.ts';
import { areaOf } from '../../model/areas.ts';
import { hitLater, type Selection } from '../../model/items.ts';
import { moveTo } from '../../model/named.ts';
import { insertWaypoint, position, pullRoute, shifted } from '../../model/route.ts';
import type { Hit, Pointer, ToolState } from '../../model/tool.ts';
import { changeTransmitter } from '../../model/transmitters.ts';
import { doc, select } from '../../state/document.ts';
import { commitEdit, type Edit, onDevice, previewEdit, rollBackEdit } from '../edit.ts';

/** Gives a way to ask, after any change of the document, what is left of the pointer's hits. */
export function holdHits(pointer: Pointer): () => Pointer {
  const version = () => ({ scenario: writtenScenario(), deviceIndex: doc.deviceIndex });
  const [then, { opening }] = [version(), doc];
  return () => {
    const hits = doc.opening === opening ? pointer.hits : [];
    return { ...pointer, hits: hits.flatMap((hit) => hitLater(hit, then, version()) ?? []) };
  };
}

/**
 * One drag is one undo step, and Escape takes it back. Then the tool is in the state `after`.
 * `show` previews the drag as far as a pointer.
 */
export function dragging(after: ToolState, show: (pointer: Pointer) => void): ToolState {
  return {
    hint: 'Esc cancels',
    move: show,
    release(pointer) {
      show(pointer);
      commitEdit();
      return after;
    },
    cancel() {
      rollBackEdit();
      return after;
    },
  };
}

type Handle = Exclude<Hit, { kind: 'fix' | 'device' }>;

const isHandle = (hit: Hit) => hit.kind !== 'fix' && hit.kind !== 'device';

export function selectionOf(hit: Handle): Selection {
  if (hit.kind === 'transmitter') return { kind: hit.kind, id: transmitterId(hit.transmitter) };
  return { kind: hit.kind === 'leg' ? 'waypoint' : hit.kind, index: hit.index };
}

function moveHandle(hit: Handle, from: Pointer, { place }: Pointer): Edit {
  const offset = offsetBetween(from.place, place);
  switch (hit.kind) {
    case 'waypoint':
      return onDevice((device) => pullRoute(device, hit.index, hit.span, offset));
    case 'leg':
      return onDevice((device) => insertWaypoint(device, hit.index, place));
    case 'transmitter': {
      const moved = { ...hit.transmitter, ...shifted(hit.transmitter, offset) };
      return (scenario) => changeTransmitter(scenario, hit.transmitter, moved);
    }
    default:
      return (scenario) => {
        const area = areaOf(scenario, hit)!;
        const { lat = 0, lon = 0, polygon } = area;
        if (polygon && typeof hit.part === 'number') polygon[hit.part] = position(place);
        else if (polygon) area.polygon = polygon.map((corner) => shifted(corner, offset));
        else if (hit.part === 'radius')
          area.radiusM = Math.max(1, Math.round(distanceM({ lat, lon }, place)));
        else moveTo(area, shifted({ lat, lon }, offset));
      };
  }
}

/** Starts to drag whatever is under the pointer, if anything can be dragged. */
export function grabHandle(from: Pointer, after: ToolState): ToolState | undefined {
  const first = from.hits.find(isHandle);
  if (!first) return undefined;
  const held = holdHits({ ...from, hits: [first] });
  function show(pointer: Pointer): void {
    const hit = held().hits.find(isHandle);
    if (!hit) return;
    previewEdit(moveHandle(hit, from, pointer));
    if (pointer === from || !doc.selection) select(selectionOf(hit));
  }
  show(from);
  return dragging(after, show);
}
