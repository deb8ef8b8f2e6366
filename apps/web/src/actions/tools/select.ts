import { isSendable } from '../../derived/run.ts';
import { activeId } from '../../derived/scenario.ts';
import type { ToolState } from '../../model/tool.ts';
import { chooseDevice, doc, select } from '../../state/document.ts';
import { view } from '../../state/view.ts';
import { goTo } from '../steering.ts';
import { grabHandle, selectionOf } from './dragging.ts';

/** With something selected, a click beside it only lets go of that. */
const sends = () => isSendable() && !doc.selection && !view.presenting;

export function selectTool(showFix: (timeMs: number) => void): ToolState {
  const idle: ToolState = {
    get hint() {
      return sends() ? `Click the map to send “${activeId()}” there.` : undefined;
    },
    click({ place, hits: [hit] }) {
      if (hit?.kind === 'fix') showFix(hit.timeMs);
      else if (hit?.kind === 'device') chooseDevice(hit.index);
      else if (!hit && sends()) void goTo(place);
      else select(hit && selectionOf(hit));
    },
    grab: (pointer) => grabHandle(pointer, idle),
  };
  return idle;
}
