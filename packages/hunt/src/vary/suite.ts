import type { ScenarioInput } from '@wayfield/sim';
import { Dice } from './dice.ts';
import { diversityOf } from './diversity.ts';
import type { Palette } from './palette.ts';
import { best, traitsOf } from './traits.ts';
import { type Change, scenarioOf } from './variant.ts';

const CANDIDATES = 10;
/** Only these are simulated, which is what takes time. */
const SHORTLISTED = 3;

export interface Member {
  family: string;
  changes: Change[];
  scenario: ScenarioInput;
  diversity: number;
}

type Family = [name: string, draw: (dice: Dice) => Change[]];

function familiesOf(palette: Palette): Family[] {
  const { profile } = palette;
  const hasFaults = palette.faultKinds.length > 0;
  const families: (Family | false)[] = [
    hasFaults && ['mix', (dice) => palette.mix(dice, profile)],
    palette.has('seed') && ['seed', (dice) => [palette.seed(dice)]],
    palette.has('graze') && ['graze', (dice) => palette.route(dice, 'graze').changes],
    palette.hasProviders && ['providers', (dice) => palette.providers(dice, profile)],
    hasFaults && ['burst', (dice) => palette.burst(dice, profile)],
    palette.has('detour') && ['detour', (dice) => palette.route(dice, 'detour').changes],
  ];
  return families.filter((family) => family !== false);
}

/** Jaccard's: 0 for equal sets, 1 for sets with nothing in common. */
function distanceBetween(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((trait) => b.has(trait)).length;
  return 1 - shared / (a.size + b.size - shared || 1);
}

/**
 * The families take turns. Of each turn's candidates, those farthest from the suite so far are
 * shortlisted (adaptive random testing), and of these the one with the most diverse context joins.
 */
export function* suiteOf(palette: Palette, count: number, seed: number): Generator<Member> {
  const { original, profile } = palette;
  const families = familiesOf(palette);
  const chosen: Set<string>[] = [];

  for (let index = 0; index < count; index++) {
    const dice = new Dice(seed, index);
    const [family, draw] = families[index % families.length]!;
    const shortlist = Array.from({ length: CANDIDATES }, () => {
      const changes = draw(dice);
      const traits = new Set(changes.flatMap((change) => traitsOf(change, profile, changes)));
      const nearest = Math.min(1, ...chosen.map((other) => distanceBetween(traits, other)));
      return { changes, traits, nearest };
    })
      .sort((a, b) => b.nearest - a.nearest)
      .slice(0, SHORTLISTED)
      .map(({ changes, traits }) => {
        const scenario = scenarioOf(original, { changes });
        const diversity = diversityOf(original.setupOf(scenario), original.lead.id);
        return { traits, member: { family, changes, scenario, diversity } };
      });
    const { traits, member } = best(shortlist, (each) => each.member.diversity);
    chosen.push(traits);
    yield member;
  }
}
