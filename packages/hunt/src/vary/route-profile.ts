import { isInside, type Motion } from '@wayfield/sim';
import type { Original } from './original.ts';
import { type Change, scenarioOf } from './variant.ts';

const MOST_SAMPLES = 2000;

/** From `fromS` until the next, the lead moves or stands, inside some geofence or outside all. */
interface Phase {
  fromS: number;
  situation: string;
}

/** How the lead's run goes after some changes: what faults are timed by. */
export class RouteProfile {
  readonly motion: Motion;
  readonly durationS: number;
  readonly phases: Phase[] = [];

  constructor(original: Original, changes: Change[] = []) {
    const { geofences } = original.setup.scenario;
    this.motion = original.motionIn(scenarioOf(original, { changes }));
    this.durationS = this.motion.durationMs / 1000;

    const stepS = Math.max(1, Math.ceil(this.durationS / MOST_SAMPLES));
    for (let fromS = 0; fromS <= this.durationS; fromS += stepS) {
      const pose = this.motion.poseAt(fromS * 1000);
      const zone = geofences.some((each) => isInside(each, pose)) ? 'inside' : 'outside';
      const situation = `${pose.speedMps > 0 ? 'moving' : 'standing'} ${zone}`;
      if (situation !== this.phases.at(-1)?.situation) this.phases.push({ fromS, situation });
    }
  }

  /** The situations that a span of time meets. */
  situations(fromS: number, forS: number): string[] {
    const met = this.phases.filter(
      (phase, index) =>
        phase.fromS < fromS + forS && (this.phases[index + 1]?.fromS ?? Infinity) > fromS,
    );
    return [...new Set(met.map(({ situation }) => situation))];
  }
}
