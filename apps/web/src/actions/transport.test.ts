import { expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../../../bridge/src/test-support/bridge.ts';
import { socket } from '../bridge/socket.ts';
import { runProblem } from '../derived/run.ts';
import { useBridge } from '../state/bridge.ts';
import { doc } from '../state/document.ts';
import { openEditor } from '../test-support/editor.ts';
import { editScenario, undo } from './edit.ts';
import { followEdits } from './transport.ts';

test('an edit that only the bridge refuses is named, until the bridge takes another', async () => {
  await openEditor({ devices: [{ id: 'phone', route: [{ lat: 60, lon: 25 }] }] }, [runProblem]);
  useBridge.setState({ run: { path: doc.path } });
  onTestFinished(followEdits());
  // Test files share their modules, so the socket is stood in for and not its module.
  const send = vi.spyOn(socket, 'emitWithAck').mockResolvedValue({ ok: true });
  send.mockResolvedValueOnce({ ok: false, error: 'Not that seed.' });
  socket.connected = true;
  onTestFinished(() => {
    socket.connected = false;
    send.mockRestore();
  });
  editScenario((scenario) => (scenario.seed = 2));
  await eventually(runProblem).toBe('The run goes on without this edit. Not that seed.');
  undo();
  await eventually(runProblem).toBeUndefined();
  expect(send).toHaveBeenCalledTimes(2);
});
