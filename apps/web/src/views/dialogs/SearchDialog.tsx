import { distanceM, parsePosition } from '@wayfield/trace-format';
import type { NamedPlace } from '@wayfield/world';
import { Building2, Crosshair, Earth, MapPin, Route } from 'lucide-react';
import { useEffect, useState } from 'react';
import { isBeyondWorld, rangeToShow, visit } from '../../actions/earth.ts';
import { editDevice } from '../../actions/edit.ts';
import { findPlaces, openNewWorld } from '../../actions/new-world.ts';
import { teleport } from '../../actions/steering.ts';
import { openWorld } from '../../derived/files.ts';
import { mapMaker } from '../../derived/map.ts';
import { activeDevice, activeTool } from '../../derived/scenario.ts';
import { messageOf } from '../../model/failure.ts';
import { amount, length } from '../../model/format.ts';
import { extendRoute, position } from '../../model/route.ts';
import { camera, lookAt } from '../../state/camera.ts';
import { useDerived } from '../../state/track.ts';
import { useView } from '../../state/view.ts';
import { Pick, Picker } from './Picker.tsx';

const MOST_RESULTS = 30;
const TYPING_MS = 120;
const PLACEHOLDERS: Record<string, string> = {
  route: 'Extend the route to…',
  steer: 'Teleport to…',
};

type Result = NamedPlace & { note?: string };

/** What was found for some text. Without `places` or a `problem`, the search is still going on. */
interface Answer {
  to: string;
  places?: Result[];
  problem?: string;
}

const keyOf = ({ name, kind, lat, lon }: NamedPlace) => [name, kind, lat, lon].join();
const iconOf = (place: NamedPlace) =>
  ({ coordinates: Crosshair, street: Route })[place.kind] ??
  (rangeToShow(place) ? Building2 : MapPin);
const distanceText = (awayM: number) =>
  awayM < 10_000 ? length(awayM) : amount(awayM / 1000, 'km');

function go(place: NamedPlace): void {
  const tool = activeTool();
  const isUndrawn = !activeDevice().route?.length;
  const isOnlyToSee = tool !== 'steer' && (tool !== 'route' || isUndrawn);
  const isOwn = openWorld()?.contains(place);
  if (isBeyondWorld(place) || (!isOwn && isOnlyToSee && rangeToShow(place))) return visit(place);
  const waypoint = { ...position(place), level: place.level || undefined };
  if (tool === 'route') editDevice((device) => extendRoute(device, [waypoint]));
  else if (tool === 'steer') void teleport(position(place));
  else useView.setState({ found: place });
  lookAt(place);
}

/** The names in the planet's tiles, where there is no world file. Nothing while they are read. */
function useTileNames(text: string): NamedPlace[] | undefined {
  const maker = useDerived(mapMaker);
  const [answer, setAnswer] = useState<Answer>();
  const isWanted = Boolean(maker.planet && text);
  useEffect(() => {
    let isLatest = true;
    async function search() {
      const all = await maker.search(text, camera.target, camera.rangeM);
      const places = all.filter((place) => !maker.world?.contains(place));
      if (isLatest) setAnswer({ to: text, places });
    }
    const timer = isWanted ? setTimeout(search, TYPING_MS) : undefined;
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [maker, text, isWanted]);
  return isWanted ? (answer?.to === text ? answer.places : undefined) : [];
}

export function SearchDialog() {
  const [query, setQuery] = useState('');
  const [asked, setAsked] = useState<Answer>();
  const { world, planet } = useDerived(mapMaker);
  const tool = useDerived(activeTool);
  const typed = parsePosition(query);
  const text = typed ? '' : query.trim();
  const inTiles = useTileNames(text);
  const online = asked?.to === text ? asked : undefined;

  function ownResults(): Result[] {
    if (typed) {
      const name = `${typed.lat.toFixed(6)}, ${typed.lon.toFixed(6)}`;
      return [{ ...typed, name, kind: 'coordinates', level: 0 }];
    }
    const inWorld = world && text ? world.places.search(text).slice(0, MOST_RESULTS) : [];
    // A name that the world file has waits for no server.
    if (world?.places.called(text).length) return [...inWorld, ...(inTiles ?? [])];
    if (!inTiles) return [];
    // "Paris" means the city, also in a town with a Café de Paris.
    const [first] = inTiles;
    return first && rangeToShow(first)
      ? [first, ...inWorld, ...inTiles.slice(1)]
      : [...inWorld, ...inTiles];
  }
  const found = online ? (online.places ?? []) : ownResults();

  function noteOn(place: Result) {
    const kind = place.kind.replaceAll('_', ' ');
    if (place.note !== undefined || typed) return place.note ?? kind;
    if (!world?.contains(place))
      return `${kind}, ${distanceText(distanceM(camera.target, place))} away`;
    const hasNamesake = found.some((other) => other !== place && other.name === place.name);
    const neighbour = hasNamesake && world.places.neighbourOf(place);
    return kind + (neighbour ? ` by ${neighbour.name}` : '');
  }

  /** Only on request, never as one types: the text leaves the machine. */
  async function searchOnline() {
    setAsked({ to: text });
    const answer = await findPlaces(text).then(
      (places) => ({
        places: places.map(({ name, description: note, lat, lon }) => {
          return { name, note, lat, lon, kind: 'place', level: 0 };
        }),
      }),
      (error: unknown) => ({ problem: messageOf(error) }),
    );
    setAsked((latest) => (latest?.to === text ? { to: text, ...answer } : latest));
  }

  const empty = !text
    ? 'Type a name, or paste coordinates like 60.1699, 24.9384.'
    : online?.places
      ? 'No place has that name. Check the spelling, or add the town.'
      : (online?.problem ?? 'Searching…');
  return (
    <Picker
      title="Search"
      placeholder={
        PLACEHOLDERS[tool] ?? `${planet ? 'City, street' : 'Street, place'} or coordinates`
      }
      empty={empty}
      onQuery={setQuery}
    >
      {found.map((place) => (
        <Pick
          key={keyOf(place)}
          value={keyOf(place)}
          icon={iconOf(place)}
          label={place.name}
          note={noteOn(place)}
          onPick={() => go(place)}
        />
      ))}
      {text && inTiles && !online && (
        <Pick
          icon={Earth}
          label={`Search the Earth for “${text}”`}
          note="online"
          staysOpen={Boolean(planet)}
          onPick={() => (planet ? void searchOnline() : openNewWorld(query))}
        />
      )}
    </Picker>
  );
}
