import { describeFault, type Fault, type Scenario } from '@wayfield/sim';
import { counted } from '@wayfield/trace-format';
import { transmitterId } from '@wayfield/world';
import { Bluetooth, CircleDashed, Pentagon, RadioTower, Wifi, Zap } from 'lucide-react';
import { isTooLate } from '../../../derived/run.ts';
import { allTransmitters } from '../../../derived/surroundings.ts';
import { capitalised, clock, length } from '../../../model/format.ts';
import { middleOfArea } from '../../../model/places.ts';
import { isOff, nameOf } from '../../../model/transmitters.ts';
import { lookAt } from '../../../state/camera.ts';
import { select } from '../../../state/document.ts';
import { useDerived } from '../../../state/track.ts';
import { Section } from '../../ui/fields.tsx';
import { Row } from '../Row.tsx';

const ICONS = { wifi: <Wifi />, ble: <Bluetooth />, cell: <RadioTower /> };

function scopeOf({ area, fromS }: Fault): string {
  if (area === undefined) return clock(fromS * 1000);
  return typeof area === 'string' ? `in ${area}` : 'in its area';
}

/** The geofences, the faults, and the transmitters that the scenario adds, changes or switches off. */
export function Outline({ scenario }: { scenario: Scenario }) {
  const { geofences, faults, transmitters, transmittersOff } = scenario;
  const touched = new Set([
    ...transmitters.map(transmitterId),
    ...transmittersOff.map((id) => id.toLowerCase()),
  ]);
  const late = useDerived(() => faults.filter(isTooLate));
  const listed = useDerived(allTransmitters).filter((each) => touched.has(transmitterId(each)));
  return (
    <>
      {geofences.length > 0 && (
        <Section title="Geofences">
          <ul className="rows">
            {geofences.map((fence, index) => (
              <Row
                key={fence.id}
                lead={fence.polygon ? <Pentagon /> : <CircleDashed />}
                label={fence.id}
                value={
                  fence.polygon ? counted(fence.polygon.length, 'corner') : length(fence.radiusM)
                }
                onClick={() => {
                  select({ kind: 'geofence', index });
                  lookAt(middleOfArea(fence));
                }}
              />
            ))}
          </ul>
        </Section>
      )}
      {faults.length > 0 && (
        <Section title="Faults">
          <ul className="rows">
            {faults.map((fault, index) => (
              <Row
                key={index}
                lead={<Zap />}
                label={capitalised(describeFault(fault))}
                note={fault.device}
                value={
                  late.includes(fault) ? (
                    <span className="badge" data-quality="fair">
                      After the end
                    </span>
                  ) : (
                    scopeOf(fault)
                  )
                }
                onClick={() => select({ kind: 'fault', index })}
              />
            ))}
          </ul>
        </Section>
      )}
      {listed.length > 0 && (
        <Section title="Transmitters">
          <ul className="rows">
            {listed.map((transmitter) => {
              const id = transmitterId(transmitter);
              return (
                <Row
                  key={id}
                  lead={ICONS[transmitter.kind]}
                  label={nameOf(transmitter)}
                  value={isOff(scenario, id) && 'Off'}
                  onClick={() => {
                    select({ kind: 'transmitter', id });
                    lookAt(transmitter);
                  }}
                />
              );
            })}
          </ul>
        </Section>
      )}
    </>
  );
}
