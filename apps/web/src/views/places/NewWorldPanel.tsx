import { boundsContain } from '@wayfield/world';
import { Download, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import {
  closeNewWorld,
  defaultName,
  downloadWorld,
  useArea,
  useNewWorld,
} from '../../actions/new-world.ts';
import { poseNow } from '../../derived/moment.ts';
import { type Area, boundsOf, problemOf, sizeText } from '../../model/download-area.ts';
import { useDocument } from '../../state/document.ts';
import { usePreferences } from '../../state/preferences.ts';
import { useDerived } from '../../state/track.ts';
import { useView } from '../../state/view.ts';
import { Button, IconButton } from '../ui/buttons.tsx';
import { Section, SelectField, SwitchField, TextField } from '../ui/fields.tsx';
import { Frame } from './Frame.tsx';
import { PlaceSearch } from './PlaceSearch.tsx';

const LONGEST_NAME = 200;

function rename(name: string): string | void {
  if (name.length > LONGEST_NAME) return `Use at most ${LONGEST_NAME} characters`;
  useNewWorld.setState({ name });
}

/** The open scenario's path, if its device is in the area and could use the world. */
function useScenarioIn(area: Area): string | undefined {
  const path = useDocument((document) => (document.recording ? undefined : document.path));
  return useDerived(() => {
    const pose = poseNow();
    return pose && boundsContain(boundsOf(area), pose) ? path : undefined;
  });
}

function Order({ area }: { area: Area }) {
  const { name, hills, download, failure } = useNewWorld();
  const scenario = useScenarioIn(area);
  const [isForNew, setForNew] = useState(false);
  const problem = problemOf(area);
  const start = () => void downloadWorld(area, isForNew ? undefined : scenario);
  const warning = problem ?? failure;
  return (
    <Section title="World">
      <fieldset disabled={Boolean(download)}>
        <TextField label="Name" value={name} placeholder={defaultName(area)} onCommit={rename} />
        <SwitchField
          label="Hills"
          value={hills}
          onChange={(on) => useNewWorld.setState({ hills: on })}
        />
        {scenario && (
          <SelectField
            label="Use it in"
            value={isForNew}
            options={[
              [false, 'This scenario'],
              [true, 'A new scenario'],
            ]}
            onChange={setForNew}
          />
        )}
      </fieldset>
      {warning && (
        <p className="caution" role={problem ? undefined : 'alert'}>
          {warning}
        </p>
      )}
      {download && (
        <>
          <progress aria-label="Download" value={download.share} />
          <output className="muted">{download.message}…</output>
        </>
      )}
      <Button
        primary={!download}
        icon={download ? undefined : Download}
        disabled={Boolean(problem)}
        onClick={download?.cancel ?? start}
      >
        {download ? 'Cancel' : failure ? 'Try again' : 'Download'}
      </Button>
    </Section>
  );
}

/** Escape cancels a download, or else leaves. A menu, a dialog or the name has it first. */
function backOut({ key, defaultPrevented, target }: KeyboardEvent): void {
  const isInField = target instanceof Element && target.matches('.field input');
  if (key === 'Escape' && !defaultPrevented && !isInField)
    (useNewWorld.getState().download?.cancel ?? closeNewWorld)();
}

/** Stands in for the side panel while an area is chosen and downloaded. */
export function NewWorldPanel() {
  const area = useArea();
  const isBusy = useNewWorld(({ download }) => Boolean(download));
  const isOnline = usePreferences(({ onlineMap }) => onlineMap);
  const isStreetView = useView(({ streetView }) => streetView);
  useEffect(() => {
    document.addEventListener('keydown', backOut);
    return () => document.removeEventListener('keydown', backOut);
  }, []);
  return (
    <>
      {!isStreetView && <Frame />}
      <aside className="card panel new-world" aria-label="New world">
        <div className="panel-body">
          <Section
            title="New world"
            aside={<IconButton icon={X} label="Close" onClick={closeNewWorld} />}
          >
            <fieldset disabled={isBusy}>
              <PlaceSearch />
            </fieldset>
          </Section>
          <Section
            title="Area"
            aside={
              <output aria-label="Size" aria-live="off">
                {sizeText(area)}
              </output>
            }
          >
            <p className="muted">Move the map, or drag the frame’s corners.</p>
            <SwitchField
              label="Online map"
              value={isOnline}
              onChange={(onlineMap) => usePreferences.setState({ onlineMap })}
            />
          </Section>
          <Order area={area} />
        </div>
      </aside>
    </>
  );
}
