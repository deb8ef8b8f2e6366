import { isMember } from '@wayfield/sim';
import { transmitterId } from '@wayfield/world';
import { Route } from 'lucide-react';
import { makeRouteOfTrace } from '../../../actions/files/import.ts';
import { activeDevice, openScenario } from '../../../derived/scenario.ts';
import { allTransmitters } from '../../../derived/surroundings.ts';
import { castKeys } from '../../../model/keys.ts';
import { useDocument } from '../../../state/document.ts';
import { reporting } from '../../../state/notices.ts';
import { useDerived } from '../../../state/track.ts';
import { Button } from '../../ui/buttons.tsx';
import { Section } from '../../ui/fields.tsx';
import { CrowdInspector } from './CrowdInspector.tsx';
import { DeviceList } from './DeviceList.tsx';
import { DeviceSection } from './DeviceSection.tsx';
import { FaultInspector } from './FaultInspector.tsx';
import { GeofenceInspector } from './GeofenceInspector.tsx';
import { Outline } from './Outline.tsx';
import { RouteSection } from './RouteSection.tsx';
import { ScenarioSection } from './ScenarioSection.tsx';
import { Oddities, TrackSection } from './TrackSection.tsx';
import { TransmitterInspector } from './TransmitterInspector.tsx';
import { WaypointInspector } from './WaypointInspector.tsx';

function RecordingSection() {
  return (
    <Section title="Recording">
      <p className="muted">A trace plays exactly as it was recorded, and cannot be edited.</p>
      <Button icon={Route} onClick={reporting(makeRouteOfTrace)}>
        Make a route of it
      </Button>
    </Section>
  );
}

/** The selection's details, or else the whole scenario. */
export function EditTab() {
  const { selection, recording, path, opening, deviceIndex, scenario: written } = useDocument();
  const transmitters = useDerived(allTransmitters);
  const scenario = useDerived(openScenario);
  const device = useDerived(activeDevice);
  if (!path) return null;
  if (recording)
    return (
      <>
        <DeviceList />
        <RecordingSection />
        <Oddities />
      </>
    );

  if (selection?.kind === 'waypoint' && device.route?.[selection.index]) {
    return <WaypointInspector device={device} index={selection.index} />;
  }
  if (selection?.kind === 'geofence' && scenario.geofences[selection.index]) {
    return <GeofenceInspector geofences={scenario.geofences} index={selection.index} />;
  }
  if (selection?.kind === 'fault' && scenario.faults[selection.index]) {
    return <FaultInspector scenario={scenario} index={selection.index} />;
  }
  if (selection?.kind === 'crowd' && scenario.crowds[selection.index]) {
    return <CrowdInspector scenario={scenario} index={selection.index} />;
  }
  if (selection?.kind === 'transmitter') {
    const transmitter = transmitters.find((each) => transmitterId(each) === selection.id);
    if (transmitter) return <TransmitterInspector transmitter={transmitter} />;
  }
  return (
    <>
      <DeviceList />
      {device.track ? (
        <TrackSection device={device} />
      ) : (
        !isMember(device) && !device.follows && <RouteSection device={device} />
      )}
      <Oddities />
      <Outline scenario={scenario} />
      {!isMember(device) && <DeviceSection key={castKeys(written)[deviceIndex]} device={device} />}
      <ScenarioSection key={`file ${opening}`} scenario={scenario} />
    </>
  );
}
