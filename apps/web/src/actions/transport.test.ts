import { expect, test, vi } from 'vitest';
import { eventually } from '../../../bridge/src/test-support/bridge.ts';
import { sendCommand } from '../bridge/socket.ts';
import { runProblem } from '../derived/run.ts';
import { BridgeError } from '../model/failure.ts';
import { useBridge } from '../state/bridge.ts';
import { doc } from '../state/document.ts';
import { openEditor } from '../test-support/editor.ts';
import { editScenario, undo } from './edit.ts';
import { followEdits } from './transport.ts';

vi.mock('../bridge/socket.ts');

test('an edit that only the bridge refuses is named, until the bridge takes another', async () => {
  await openEditor({ devices: [{ id: 'phone', route: [{ lat: 60, lon: 25 }] }] }, [runProblem]);
  useBridge.setState({ run: { path: doc.path } });
  followEdits();
  vi.mocked(sendCommand).mockRejectedValueOnce(new BridgeError('refused', 'Not that seed.'));
  editScenario((scenario) => (scenario.seed = 2));
  await eventually(runProblem).toBe('The run goes on without this edit. Not that seed.');
  undo();
  await eventually(runProblem).toBeUndefined();
  expect(sendCommand).toHaveBeenCalledTimes(2);
});
