import {
  type Device,
  deviceSchema,
  isRidden,
  PACE_MPS,
  RECEIVERS,
  type WrittenDevice,
} from '@wayfield/sim';
import { Trash2 } from 'lucide-react';
import { editScenario } from '../../../actions/edit.ts';
import { openScenario } from '../../../derived/scenario.ts';
import { castOf, removeDevice, renameDevice } from '../../../model/devices.ts';
import { chooseDevice } from '../../../state/document.ts';
import { useDerived } from '../../../state/track.ts';
import { IconButton } from '../../ui/buttons.tsx';
import {
  named,
  NumberField,
  Section,
  SelectField,
  SwitchField,
  TextField,
} from '../../ui/fields.tsx';
import { AddDeviceMenu } from './AddDeviceMenu.tsx';
import { formOf } from './form.ts';

const PLATFORMS: [Device['platform'], string][] = [
  [undefined, 'None'],
  ['android', 'Android'],
  ['ios', 'iOS'],
];

export function DeviceSection({ device }: { device: Device }) {
  const scenario = useDerived(openScenario);
  const cast = castOf(scenario);
  const form = formOf<WrittenDevice>({ ...device, route: undefined }, deviceSchema, (changed) => {
    const isTaken = [...cast, ...scenario.crowds].some(
      (other) => other !== device && other.id === changed.id,
    );
    if (isTaken) return 'That name is taken';
    return editScenario((draft) => {
      renameDevice(draft, device.id, changed.id);
      draft.devices[cast.indexOf(device)] = { ...changed, route: device.route };
    });
  });
  function remove() {
    editScenario((draft) => removeDevice(draft, device));
    chooseDevice(0);
  }
  const action =
    cast.length > 1 ? (
      <IconButton icon={Trash2} label="Remove this device" onClick={remove} />
    ) : (
      <AddDeviceMenu />
    );
  return (
    <Section title="Device" aside={action}>
      <TextField label="Name" {...form.text('id')} />
      <SelectField label="Platform" options={PLATFORMS} {...form.choice('platform')} />
      <SelectField label="Receiver" options={named(RECEIVERS)} {...form.choice('receiver')} />
      {!device.follows && (
        <NumberField label="Sets out after" unit="s" placeholder="0" {...form.number('startS')} />
      )}
      {!device.follows && !device.track && (
        <>
          <NumberField
            label="Pace"
            unit="m/s"
            placeholder={`${PACE_MPS[device.mode]}`}
            {...form.number('speedMps')}
          />
          <SwitchField
            label="Natural pace"
            value={Boolean(device.naturalPace)}
            onChange={(on) => form.set('naturalPace', on || undefined)}
          />
          <SwitchField label="Follow streets" {...form.choice('followStreets')} />
          {[device, ...(device.route ?? [])].some(({ mode }) => mode && isRidden(mode)) && (
            <SwitchField
              label="Traffic lights"
              value={Boolean(device.trafficLights)}
              onChange={(on) => form.set('trafficLights', on || undefined)}
            />
          )}
        </>
      )}
    </Section>
  );
}
