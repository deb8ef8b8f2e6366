import { partsOf, type TargetStatus } from '@wayfield/protocol';
import { bridge } from '../state/bridge.ts';
import { derive } from '../state/track.ts';
import { activeId, openCast } from './scenario.ts';

export interface OpenTarget extends Omit<TargetStatus, 'state'> {
  agent: string;
  /** `unheard` is `delivering` to no app. */
  state: TargetStatus['state'] | 'unheard';
}

/** Of every agent. */
export const openTargets = derive(() =>
  bridge.agents.flatMap(({ id, targets }) =>
    targets.map((target): OpenTarget => ({
      ...target,
      agent: id,
      state: target.state === 'delivering' && target.unheard ? 'unheard' : target.state,
    })),
  ),
);

export const followedBy = ({ device }: OpenTarget) => device ?? openCast()[0]!.id;

/** The target in the phone: the active device's, or else one that can be given to it. */
export const phoneTarget = derive(() => {
  const screens = openTargets().filter(({ capabilities }) => capabilities.screencast);
  const own = screens.filter((target) => followedBy(target) === activeId());
  return (
    own.findLast(({ spec }) => 'phone' in partsOf(spec).options) ?? own.at(-1) ?? screens.at(-1)
  );
});
