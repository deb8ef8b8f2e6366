import { type Transmitter, transmitterId, transmitterSchema } from '@wayfield/world';
import { Radar } from 'lucide-react';
import { editScenario } from '../../../actions/edit.ts';
import { allTransmitters, openRegion } from '../../../derived/surroundings.ts';
import {
  changeTransmitter,
  isOff,
  KIND_LABELS,
  originOf,
  switchTransmitter,
} from '../../../model/transmitters.ts';
import { doc, select, useDocument } from '../../../state/document.ts';
import { useView } from '../../../state/view.ts';
import { Button } from '../../ui/buttons.tsx';
import { NumberField, SwitchField, TextField } from '../../ui/fields.tsx';
import { CoordinateFields } from './PositionFields.tsx';
import { formOf } from './form.ts';
import { Inspector } from './Inspector.tsx';

const [accessPointSchema, beaconSchema, cellSchema] = transmitterSchema.options;

function change(before: Transmitter, after: Transmitter): string | void {
  const id = transmitterId(after);
  const isTaken = allTransmitters().some(
    (other) => other !== before && transmitterId(other) === id,
  );
  if (isTaken) return 'Another transmitter has that identity';
  const serial = doc.selection?.serial;
  editScenario((scenario) => changeTransmitter(scenario, before, after, openRegion()));
  select({ kind: 'transmitter', id }, serial);
}

function KindFields({ transmitter }: { transmitter: Transmitter }) {
  const apply = (changed: Transmitter) => change(transmitter, changed);
  if (transmitter.kind === 'wifi') {
    const form = formOf(transmitter, accessPointSchema, apply);
    return (
      <>
        <TextField
          label="SSID"
          value={transmitter.ssid}
          placeholder="Hidden"
          onCommit={(ssid) => form.set('ssid', ssid)}
        />
        <TextField label="BSSID" {...form.text('bssid')} />
        <NumberField label="Frequency" unit="MHz" {...form.number('frequencyMhz')} />
      </>
    );
  }
  if (transmitter.kind === 'ble') {
    const form = formOf(transmitter, beaconSchema, apply);
    return (
      <>
        <TextField label="Name" {...form.text('name')} />
        <TextField label="Address" {...form.text('address')} />
        <TextField label="UUID" {...form.text('uuid')} />
        <NumberField label="Major" {...form.number('major')} />
        <NumberField label="Minor" {...form.number('minor')} />
      </>
    );
  }
  const form = formOf(transmitter, cellSchema, apply);
  return (
    <>
      <TextField label="Radio" {...form.text('radio')} />
      <TextField label="MCC" {...form.text('mcc')} />
      <TextField label="MNC" {...form.text('mnc')} />
      <NumberField label="Area" {...form.number('area')} />
      <NumberField label="Cell ID" {...form.number('cellId')} />
      <NumberField label="Frequency" unit="MHz" {...form.number('frequencyMhz')} />
      <NumberField
        label="Azimuth"
        unit="°"
        placeholder="All round"
        {...form.number('azimuthDeg')}
      />
    </>
  );
}

export function TransmitterInspector({ transmitter }: { transmitter: Transmitter }) {
  const { kind, source } = transmitter;
  const id = transmitterId(transmitter);
  const isOn = useDocument(({ scenario }) => !isOff(scenario, id));
  const isOwn = useDocument(({ scenario }) =>
    scenario.transmitters.some((t) => transmitterId(t) === id),
  );
  const form = formOf(transmitter, transmitterSchema, (changed) => change(transmitter, changed));
  const origin = originOf(transmitter);
  const provenance = {
    invented: 'Invented from the map: it does not exist',
    measured: `Measured: ${source}`,
    own: 'Yours, kept in this scenario',
  };
  return (
    <Inspector title={KIND_LABELS[kind]} deletable={isOwn}>
      <ul className="keys">
        <li data-key={origin}>{provenance[origin]}</li>
      </ul>
      <SwitchField
        label="Transmitting"
        value={isOn}
        onChange={(on) => editScenario((scenario) => switchTransmitter(scenario, id, on))}
      />
      <KindFields transmitter={transmitter} />
      <NumberField label="Power" unit="dBm" {...form.number('powerDbm')} />
      <CoordinateFields
        at={transmitter}
        onChange={(to) => change(transmitter, { ...transmitter, ...to })}
      />
      <NumberField label="Height" unit="m" {...form.number('heightM')} />
      {kind !== 'ble' && (
        <Button icon={Radar} onClick={() => useView.setState({ field: { kind, transmitter: id } })}>
          Show its coverage
        </Button>
      )}
    </Inspector>
  );
}
