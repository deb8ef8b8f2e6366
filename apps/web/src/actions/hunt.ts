import type { HuntFinding } from '@wayfield/protocol';
import { startHunt } from '../bridge/rest.ts';
import { closeTarget } from '../bridge/socket.ts';
import { needsPlanet } from '../derived/files.ts';
import { openTargets } from '../derived/targets.ts';
import { phoneSpec } from '../model/assignment.ts';
import { bridge } from '../state/bridge.ts';
import { doc } from '../state/document.ts';
import { requireLeave } from '../state/planet.ts';
import { useView } from '../state/view.ts';
import { requireSaved } from './files/export.ts';
import { openFile } from './files/open.ts';
import { connectTarget, withSecrets } from './targets.ts';
import { command, SPEEDS, stop } from './transport.ts';

/** A finding's walk is played fast enough to reach its moment in about this time. */
const REPLAY_MS = 15_000;
const FASTEST_REPLAY = 10;

export async function findBugs(page: string, bail: boolean): Promise<void> {
  if (needsPlanet()) requireLeave();
  await requireSaved('The hunt was not started');
  await startHunt({ page: withSecrets(page), path: doc.path, bail });
}

/** Opens its walk, and plays that to a fresh copy of the app, up to the moment of the bug. */
export async function showFinding({ path, timeMs }: HuntFinding): Promise<void> {
  const spec = phoneSpec(bridge.hunt!.page);
  const agent = bridge.agents.find(({ offers }) =>
    offers.some((offer) => offer.capabilities.screencast),
  );
  await stop();
  if (doc.path !== path) await openFile(path);
  useView.setState({ presenting: true });
  await Promise.all(
    openTargets()
      .filter((open) => open.spec === spec)
      .map(({ agent: id }) => closeTarget({ agent: id, spec })),
  );
  if (agent) await connectTarget(agent.id, spec);
  const speed = SPEEDS.find(
    (each) => each >= 1 && (timeMs / each <= REPLAY_MS || each === FASTEST_REPLAY),
  )!;
  await command({ type: 'speed', speed });
  await command({ type: 'seek', timeMs: 0 });
  await command({ type: 'play', until: { timeMs }, lossless: true });
}

/** Back to the scenario that was hunted, and to the list. */
export async function leaveFinding(): Promise<void> {
  const { path } = bridge.hunt!;
  await stop();
  await openFile(path);
  useView.setState({ presenting: false, tab: 'targets' });
}
