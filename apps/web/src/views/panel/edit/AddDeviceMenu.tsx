import { deviceSchema, isMember } from '@wayfield/sim';
import { Plus, Smartphone, Users, Watch } from 'lucide-react';
import { editScenario } from '../../../actions/edit.ts';
import { chooseTool } from '../../../actions/tools/toolbox.ts';
import { activeDevice, openScenario } from '../../../derived/scenario.ts';
import { crowdSchema, freeDeviceId } from '../../../model/devices.ts';
import { chooseDevice, select, useDocument } from '../../../state/document.ts';
import { useDerived } from '../../../state/track.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { Menu, MenuItem } from '../../ui/menus.tsx';

/** Silent, because hearing a crowd makes every seek slow. */
const USUAL_CROWD = {
  count: 100,
  modes: { walk: 6, bike: 2, drive: 2 },
  beacon: false,
  naturalPace: true,
};

function addDevice(stem: string, settings: object): void {
  const scenario = openScenario();
  const device = deviceSchema.parse({ id: freeDeviceId(stem, scenario), ...settings });
  editScenario(({ devices }) => devices.push({ ...device, route: undefined }));
  chooseDevice(scenario.devices.length);
  chooseTool('route');
}

function addCrowd(): void {
  const scenario = openScenario();
  const crowd = crowdSchema.parse({ id: freeDeviceId('crowd', scenario), ...USUAL_CROWD });
  editScenario(({ crowds }) => crowds.push(crowd));
  select({ kind: 'crowd', index: scenario.crowds.length });
}

export function AddDeviceMenu() {
  const active = useDerived(activeDevice);
  const hasWorld = useDocument(({ scenario }) => Boolean(scenario.world));
  const follows = active.follows ?? active.id;
  return (
    <Menu trigger={<IconButton icon={Plus} label="Add a device" />}>
      <MenuItem icon={Smartphone} onSelect={() => addDevice('phone', { naturalPace: true })}>
        A phone with its own route
      </MenuItem>
      <MenuItem
        icon={Watch}
        disabled={isMember(active)}
        onSelect={() => addDevice('watch', { follows, receiver: 'watch' })}
      >
        A watch that goes with {follows}
      </MenuItem>
      <MenuItem
        icon={Users}
        disabled={!hasWorld}
        note={hasWorld ? '' : 'needs a world'}
        onSelect={addCrowd}
      >
        A crowd
      </MenuItem>
    </Menu>
  );
}
