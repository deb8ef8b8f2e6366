import { Earth } from 'lucide-react';
import { answerConsent } from '../../actions/earth.ts';
import { earthProblem, openWorld } from '../../derived/files.ts';
import { camera } from '../../state/camera.ts';
import { reporting } from '../../state/notices.ts';
import { cancelTiles, tryAgain, usePlanet } from '../../state/planet.ts';
import { useDerived } from '../../state/track.ts';
import { Button } from '../ui/buttons.tsx';
import { Problem, Waiting } from './cards.tsx';

/** Asked once for each server. Until it is allowed, nothing is asked of that server. */
export function Consent() {
  const { server, consent } = usePlanet(({ status }) => status) ?? {};
  if (!server || consent !== undefined) return null;
  return (
    <section className="card consent" aria-label="The whole Earth">
      <Earth />
      <h2>Show the whole Earth?</h2>
      <p>
        Its streets and buildings come from <strong>{server}</strong>. Each request tells which
        areas you look at, and which ones your routes and tracks pass through.
      </p>
      <div className="actions">
        <Button primary onClick={reporting(() => answerConsent(true))}>
          Allow
        </Button>
        <Button onClick={reporting(() => answerConsent(false))}>Stay offline</Button>
      </div>
    </section>
  );
}

/** There the planet is only scenery, and being offline is no fault. */
const looksAtWorldFile = () => openWorld()?.contains(camera.target);

export function Tiles() {
  const { progress, status, ...tiles } = usePlanet();
  const problem = useDerived(earthProblem);
  const isInWorldFile = useDerived(looksAtWorldFile);
  if (problem && !status?.problem) {
    return (
      <Problem text={problem}>
        {status?.server && <Button onClick={reporting(() => answerConsent(true))}>Allow</Button>}
      </Problem>
    );
  }
  if (isInWorldFile) return null;
  const fault = problem ?? tiles.fault;
  if (fault) {
    return (
      <Problem text={fault}>
        <Button onClick={tryAgain}>Try again</Button>
      </Problem>
    );
  }
  if (!progress) return null;
  const text = `Loading the map: ${progress.come} of ${progress.asked} tiles`;
  return <Waiting text={text} onCancel={cancelTiles} />;
}
