import { bundledWorldCalled, DEFAULT_START, type Scenario, scenarioSchema } from '@wayfield/sim';
import { EARTH } from '@wayfield/world';
import { editScenario } from '../../../actions/edit.ts';
import { workspaceListing } from '../../../derived/files.ts';
import { relativeTo } from '../../../model/paths.ts';
import { useDocument } from '../../../state/document.ts';
import { usePlanet } from '../../../state/planet.ts';
import { useDerived } from '../../../state/track.ts';
import { Section, SelectField, TextField } from '../../ui/fields.tsx';
import { formOf } from './form.ts';

const settingsSchema = scenarioSchema.pick({ name: true, start: true });

export function ScenarioSection({ scenario: { name, start, world } }: { scenario: Scenario }) {
  const path = useDocument((document) => document.path);
  const hasEarth = usePlanet(({ status }) => Boolean(status && status.source !== 'none'));
  const { files = [], bundledWorlds = [] } = useDerived(workspaceListing) ?? {};
  const own = files
    .filter(({ kind }) => kind === 'world')
    .map((file) => relativeTo(path, file.path));
  const shown = (world && bundledWorldCalled(world, bundledWorlds)) ?? world;
  const worlds = new Set([
    ...(hasEarth ? [EARTH] : []),
    ...bundledWorlds,
    ...own,
    shown,
    undefined,
  ]);
  const form = formOf({ name, start }, settingsSchema, (changed) =>
    editScenario((scenario) => Object.assign(scenario, changed)),
  );
  return (
    <Section title="Scenario">
      <TextField label="Title" placeholder={path} {...form.text('name')} />
      <SelectField
        label="World"
        value={shown}
        options={[...worlds].map((each) => [
          each,
          each === EARTH ? 'The whole Earth' : (each ?? 'None: open sky'),
        ])}
        onChange={(chosen) => editScenario((scenario) => (scenario.world = chosen))}
      />
      <TextField label="Starts at" placeholder={DEFAULT_START} {...form.text('start')} />
    </Section>
  );
}
