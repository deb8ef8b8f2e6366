import { fixAt } from '@wayfield/trace-format';
import { DEFAULT_START } from '../scenario/schema.ts';
import { inputsOf } from '../scenario/steering.ts';
import { journeyOf } from '../simulation/journeys.ts';
import { recordedStart, type Setup } from '../simulation/scene.ts';
import { type Changed, traceFrom, withChanged, withoutSpeedFaults } from './step.ts';

/** Inputs fit one place, pace and direction only. So what they made a device do becomes its track. */
export function unsteered(setup: Setup, notices: string[]): Setup {
  const { steering = [], devices, start = recordedStart(setup) ?? DEFAULT_START } = setup.scenario;
  if (steering.length === 0) return setup;
  const steered = devices.filter(({ id }) => inputsOf(setup.scenario, id).length > 0);
  const changes = steered.map((old): Changed => {
    const { motion } = journeyOf(old, withoutSpeedFaults(setup));
    const fixes = Array.from({ length: motion.durationMs / 1000 + 1 }, (_, second) =>
      fixAt({ ...motion.poseAt(second * 1000), timeMs: second * 1000 }),
    );
    const { follows: _f, snap: _s, startS: _w, ...device } = old;
    notices.push(`Device "${device.id}" was steered, so its way is now a track`);
    return { device, trace: traceFrom(start, fixes, device) };
  });
  if (steered.length < steering.length) notices.push("Left out the steering of a crowd's members");
  const { scenario, ...rest } = withChanged(setup, changes);
  return { ...rest, scenario: { ...scenario, steering: undefined } };
}
