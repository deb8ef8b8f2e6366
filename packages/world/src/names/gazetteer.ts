import { distanceM, InputError, type LatLon } from '@wayfield/trace-format';
import type { Bounds, MapPiece } from '../model.ts';
import { type NamedPlace, namedPlaces, SAME_PLACE_M } from './named-places.ts';
import { plainName } from './plain-name.ts';

const MOST_LISTED = 12;
const MOST_SUGGESTED = 5;
const SHORTEST_STEM = 3;
const TOWNS = ['city', 'town', 'village'];
/** The kinds of place that one finds one's way by. */
const BEARINGS = ['building', 'square', 'park', 'mall', 'station', 'place_of_worship'];

export interface Wanted {
  /** Of namesakes, the nearest to this. */
  near?: LatLon;
  /** Where to look on the planet, if `near` does not say. It does not choose among namesakes. */
  around?: LatLon;
  /** Below 0 asks for a tunnel. */
  level?: number;
}

/** The named places of a map, to search and to look up. */
export class Gazetteer {
  readonly #world: string;
  readonly #byName: Map<string, NamedPlace[]>;
  /** By a translation that is not itself the name of a place. */
  readonly #byOtherName = new Map<string, NamedPlace[]>();

  constructor(data: MapPiece & { name: string; bounds: Bounds }) {
    this.#world = data.name;
    this.#byName = namedPlaces(data);
    for (const [name, other] of data.otherNames ?? []) {
      const [key, places] = [plainName(other), this.#byName.get(plainName(name))];
      if (!places || this.#byName.has(key)) continue;
      this.#byOtherName.set(key, [...new Set([...(this.#byOtherName.get(key) ?? []), ...places])]);
    }
  }

  /** Every place of exactly that name. */
  called(name: string): NamedPlace[] {
    return this.#byName.get(plainName(name)) ?? this.#byOtherName.get(plainName(name)) ?? [];
  }

  /**
   * The places with each word of the text in their name or kind: first the names that start with
   * it, and among those the shortest. With no text, all in the order of the alphabet.
   */
  search(text = ''): NamedPlace[] {
    const wanted = plainName(text);
    const words = wanted.split(' ');
    const rank = (key: string) => (wanted ? (key.startsWith(wanted) ? 0 : 1000) + key.length : 0);
    const found = [...this.#byName, ...(wanted ? this.#byOtherName : [])]
      .flatMap(([key, places]) => places.map((place) => ({ key, place })))
      .filter(({ key, place }) => words.every((word) => `${key} ${place.kind}`.includes(word)))
      .sort((a, b) => rank(a.key) - rank(b.key) || Number(a.key > b.key) - Number(a.key < b.key))
      .map(({ place }) => place);
    return [...new Set(found)];
  }

  /** The one place of that name, or the one nearest to `near`. */
  find(name: string, { near, level = 0 }: Wanted = {}): NamedPlace {
    const all = this.called(name);
    if (all.length === 0) throw this.#unknown(name);
    const onLevel = all.filter((place) => place.level < 0 === level < 0);
    const places = onLevel.length > 0 ? onLevel : all;
    if (near) return places.reduce((a, b) => (distanceM(near, b) < distanceM(near, a) ? b : a));
    const first = places[0]!;
    const isRival = (other: NamedPlace) =>
      other.kind === first.kind || distanceM(other, first) > SAME_PLACE_M;
    if (!places.slice(1).some(isRival)) return first;
    const town = largestTown(places);
    if (town) return town;
    const listed = places.slice(0, MOST_LISTED).map((place) => this.#describe(place));
    if (places.length > MOST_LISTED) listed.push('and more, which "wayfield places" lists');
    throw new InputError(
      `"${name}" fits ${places.length} places: ${listed.join('; ')}`,
      `Pick one by adding "near" with a position or another name, like "near": "${positionText(first)}"`,
    );
  }

  /** What tells a place from its namesakes: the nearest building or the like with a name of its own. */
  neighbourOf(place: NamedPlace): NamedPlace | undefined {
    let best: { neighbour?: NamedPlace; awayM: number } = { awayM: Infinity };
    for (const [neighbour, namesake] of this.#byName.values()) {
      if (namesake || neighbour === place || !BEARINGS.includes(neighbour!.kind)) continue;
      const awayM = distanceM(place, neighbour!);
      if (awayM < best.awayM) best = { neighbour, awayM };
    }
    return best.neighbour;
  }

  #describe(place: NamedPlace): string {
    const neighbour = this.neighbourOf(place);
    return `${place.kind} at ${positionText(place)}${neighbour ? `, by ${neighbour.name}` : ''}`;
  }

  /** A few names that a mistyped one may mean, in quotes. */
  namesLike(name: string): string {
    // A slip of the pen spoils the end of a name more often than its start.
    let stem = plainName(name).slice(0, 40);
    while (stem.length > SHORTEST_STEM && this.search(stem).length === 0) stem = stem.slice(0, -1);
    const names = new Set(stem ? this.search(stem).map((place) => `"${place.name}"`) : []);
    return [...names].slice(0, MOST_SUGGESTED).join(', ');
  }

  #unknown(name: string): InputError {
    const like = this.namesLike(name);
    return new InputError(
      `The world "${this.#world}" has no place called "${name}"`,
      `${like ? `It has ${like}. ` : ''}List its names with "wayfield places WORLD [TEXT]"`,
    );
  }
}

/** Whoever says "Monaco" means the city, and not the country or a café. */
function largestTown(places: NamedPlace[]): NamedPlace | undefined {
  const [kind] = TOWNS.filter((town) => places.some((place) => place.kind === town));
  const towns = places.filter((place) => place.kind === kind);
  return towns.length === 1 ? towns[0] : undefined;
}

function positionText({ lat, lon }: LatLon): string {
  return `${lat.toFixed(5)},${lon.toFixed(5)}`;
}
