import { Layers, Settings2 } from 'lucide-react';
import { Toolbar } from 'radix-ui';
import { reporting } from '../../state/notices.ts';
import { consentToTiles, usePlanet } from '../../state/planet.ts';
import { usePreferences } from '../../state/preferences.ts';
import { showDialog, useView } from '../../state/view.ts';
import { FIELD_SCALES } from '../map/field-scale.ts';
import { IconButton } from '../ui/buttons.tsx';
import { Menu, MenuCheck, MenuChoice, MenuHeading, MenuItem, MenuRule } from '../ui/menus.tsx';

const FIELDS = (['wifi', 'cell', 'gnss'] as const).map((kind): [typeof kind | 'none', string] => [
  kind,
  FIELD_SCALES[kind].title,
]);

const LAYERS = [
  ['buildings', '3D buildings'],
  ['labels', 'Names'],
  ['fixes', 'Reported positions'],
  ['transmitters', 'All transmitters'],
  ['onlineMap', 'Online map'],
] as const;

export function LayersMenu() {
  const preferences = usePreferences();
  const field = useView((view) => view.field);
  const isSoftware = useView((view) => view.softwareRendering);
  const tiles = usePlanet(({ status }) => status);
  const trigger = (
    <Toolbar.Button asChild>
      <IconButton icon={Layers} label="Layers" />
    </Toolbar.Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuChoice
        label="Field"
        value={field?.kind ?? 'none'}
        options={[['none', 'None'], ...FIELDS]}
        onChange={(kind) => useView.setState({ field: kind === 'none' ? undefined : { kind } })}
      />
      <MenuRule />
      <MenuHeading>Show</MenuHeading>
      {LAYERS.map(([key, label]) => (
        <MenuCheck
          key={key}
          label={label}
          value={preferences[key]}
          onChange={(on) => usePreferences.setState({ [key]: on })}
        />
      ))}
      {tiles?.server && (
        <MenuCheck
          label={`The Earth, from ${tiles.server}`}
          value={tiles.consent === true}
          onChange={reporting(consentToTiles)}
        />
      )}
      <MenuItem icon={Settings2} onSelect={() => showDialog('imagery')}>
        Online imagery…
      </MenuItem>
      <MenuRule />
      <MenuChoice
        label="Graphics"
        value={preferences.graphics}
        options={[
          ['auto', `Automatic (${isSoftware ? 'low: no GPU found' : 'high'})`],
          ['low', 'Low'],
          ['high', 'High'],
        ]}
        onChange={(graphics) => usePreferences.setState({ graphics })}
      />
    </Menu>
  );
}
