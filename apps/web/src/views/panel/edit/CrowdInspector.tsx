import type { Crowd, Scenario } from '@wayfield/sim';
import { STREET_MODES } from '@wayfield/world';
import { UserSearch } from 'lucide-react';
import { editScenario } from '../../../actions/edit.ts';
import { castOf, crowdSchema } from '../../../model/devices.ts';
import { capitalised } from '../../../model/format.ts';
import { position } from '../../../model/route.ts';
import { metresPerPixel, useCamera } from '../../../state/camera.ts';
import { chooseDevice } from '../../../state/document.ts';
import { Button } from '../../ui/buttons.tsx';
import { NumberField, SelectField, SwitchField, TextField } from '../../ui/fields.tsx';
import { formOf } from './form.ts';
import { Inspector } from './Inspector.tsx';

const NEW_AREA_PX = 180;
const ROUTINES = [
  ['errands', 'Errands all day'],
  ['daily', 'Home, work and shops'],
] as const;

function circleInView(): Crowd['area'] {
  const radiusM = Math.ceil(NEW_AREA_PX * metresPerPixel());
  return { ...position(useCamera.getState().target), radiusM };
}

export function CrowdInspector({ scenario, index }: { scenario: Scenario; index: number }) {
  const { devices, crowds } = scenario;
  const crowd = crowds[index]!;
  const form = formOf(crowd, crowdSchema, (changed) => {
    const isTaken = [...devices, ...crowds].some(
      (other) => other !== crowd && other.id === changed.id,
    );
    if (isTaken) return 'That name is taken';
    if (Object.keys(changed.modes).length === 0) return 'At least one mode needs a share';
    return editScenario((draft) => (draft.crowds[index] = changed));
  });
  function setShare(mode: string, share: number | undefined) {
    const shares = Object.entries({ ...crowd.modes, [mode]: share }).filter(([, each]) => each);
    return form.set('modes', Object.fromEntries(shares));
  }
  const showFirst = () =>
    chooseDevice(castOf(scenario).findIndex(({ id }) => id === `${crowd.id}-1`));
  return (
    <Inspector title="Crowd" deletable={devices.length + crowds.length > 1}>
      <TextField label="Name" {...form.text('id')} />
      <NumberField label="Members" {...form.number('count')} />
      <SelectField label="Routine" options={ROUTINES} {...form.choice('routine')} />
      <NumberField label="Lasts" unit="s" {...form.number('durationS')} />
      <SwitchField
        label="In one area"
        value={Boolean(crowd.area)}
        onChange={(on) => form.set('area', on ? circleInView() : undefined)}
      />
      <SwitchField
        label="Heard over BLE"
        value={crowd.beacon !== false}
        onChange={(on) => form.set('beacon', on ? undefined : false)}
      />
      <SwitchField
        label="Natural pace"
        value={Boolean(crowd.naturalPace)}
        onChange={(on) => form.set('naturalPace', on || undefined)}
      />
      <h3>Share of each mode</h3>
      {STREET_MODES.map((mode) => (
        <NumberField
          key={mode}
          label={capitalised(mode)}
          placeholder="0"
          value={crowd.modes[mode]}
          onCommit={(share) => setShare(mode, share)}
        />
      ))}
      <Button icon={UserSearch} onClick={showFirst}>
        Show its first member
      </Button>
      <p className="muted">Click any member on the map to see its run.</p>
    </Inspector>
  );
}
