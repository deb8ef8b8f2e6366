import { Earth } from 'lucide-react';
import { reporting } from '../../state/notices.ts';
import { cancelTiles, consentToTiles, tryAgain, usePlanet } from '../../state/planet.ts';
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
        Its streets and buildings come from <strong>{server}</strong>. That server learns which
        areas you look at, and which ones your routes and tracks pass through.
      </p>
      <div className="actions">
        <Button primary onClick={reporting(() => consentToTiles(true))}>
          Allow
        </Button>
        <Button onClick={reporting(() => consentToTiles(false))}>Stay offline</Button>
      </div>
    </section>
  );
}

export function Tiles() {
  const { progress, fault } = usePlanet();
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
