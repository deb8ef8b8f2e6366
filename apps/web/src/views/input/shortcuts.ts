import { tinykeys } from 'tinykeys';
import { showWholeRoute } from '../../actions/framing.ts';
import { redo } from '../../actions/edit.ts';
import { save } from '../../actions/files/autosave.ts';
import { backOut, chooseTool, dispatch, erase, takeBack } from '../../actions/tools/toolbox.ts';
import { changeSpeed, seek, step, togglePlay } from '../../actions/transport.ts';
import { playheadMs } from '../../derived/moment.ts';
import { toggleTopDown } from '../../state/camera.ts';
import { doc } from '../../state/document.ts';
import { showDialog, toggleView, view, zoomTimeline } from '../../state/view.ts';
import { TOOL_BUTTONS } from '../toolbar/tool-buttons.ts';
import { isForControl } from './focus.ts';

/** Without `run`, the keys are held or the pointer is used, and the line is only for the list. */
export type Shortcut = [label: string, keys: string[], run?: () => unknown];

const SAVE_KEYS = '$mod+s';

function escape(): void {
  if (view.presenting) toggleView('presenting');
  else backOut();
}

export const SHORTCUTS: Record<string, Shortcut[]> = {
  Tools: TOOL_BUTTONS.map(({ name, label, keys }) => [label, [keys], () => chooseTool(name)]),
  Edit: [
    ['Undo', ['$mod+z'], takeBack],
    ['Redo', ['$mod+Shift+z', '$mod+y'], redo],
    ['Delete the selection', ['Delete', 'Backspace'], erase],
    ['Add a fault', ['n'], () => doc.recording ?? showDialog('fault')],
    ['Close a polygon', ['Enter'], () => dispatch((state) => state.confirm?.())],
    ['Cancel or leave', ['Escape'], escape],
    ['Save now', [SAVE_KEYS], () => save({ create: true })],
    ['Open', ['$mod+o'], () => showDialog('open')],
    ['This list', ['?'], () => showDialog('shortcuts')],
  ],
  Camera: [
    ['Fly, or steer', ['W A S D', '↑ ← ↓ →']],
    ['Turn', ['Q', 'E']],
    ['Rise, sink', ['R', 'F']],
    ['Tilt', ['Z', 'X']],
    ['Orbit', ['Right drag']],
    ['Top-down', ['t'], toggleTopDown],
    ['Follow the device', ['l'], () => toggleView('following')],
    ['Show the whole route', ['h'], showWholeRoute],
    ['Street view', ['v'], () => toggleView('streetView')],
    ['Search', ['/', '$mod+k'], () => showDialog('search')],
  ],
  Play: [
    ['Play or pause', ['Space'], togglePlay],
    ['Step to the next fix', ['.'], step],
    ['Back a second', [','], () => seek(playheadMs() - 1000)],
    ['Back to the start', ['Home'], () => seek(0)],
    ['Faster', ['>'], () => changeSpeed(1)],
    ['Slower', ['<'], () => changeSpeed(-1)],
    ['Zoom the timeline in', ['='], () => zoomTimeline(2)],
    ['Zoom the timeline out', ['-'], () => zoomTimeline(0.5)],
    ['Present', ['p'], () => toggleView('presenting')],
  ],
};

/** Whether a sign needs Shift depends on the keyboard's layout. */
const spellingsOf = (keys: string) => (/^\W$/.test(keys) ? [keys, `Shift+${keys}`] : [keys]);

export function listenToShortcuts(): void {
  const bindings = Object.values(SHORTCUTS)
    .flat()
    .flatMap(([, keys, run]) =>
      run ? keys.flatMap(spellingsOf).map((binding) => ({ binding, run })) : [],
    );
  const handlers = bindings.map(({ binding, run }) => [
    binding,
    (event: KeyboardEvent) => {
      // A field has no use for saving, and commits what was typed before the key gets here.
      if (event.defaultPrevented || (isForControl(event) && binding !== SAVE_KEYS)) return;
      event.preventDefault();
      run();
    },
  ]);
  tinykeys(window, Object.fromEntries(handlers));
}
