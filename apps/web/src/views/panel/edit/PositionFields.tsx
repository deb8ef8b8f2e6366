import { type Named, waypointSchema } from '@wayfield/sim';
import { InputError, type LatLon, parsePosition } from '@wayfield/trace-format';
import { useState } from 'react';
import { isOnEarth } from '../../../derived/files.ts';
import { openNames } from '../../../derived/names.ts';
import { retyped } from '../../../model/coordinates.ts';
import { lookUp } from '../../../model/named.ts';
import { useDerived } from '../../../state/track.ts';
import { problemWith, TextField } from '../../ui/fields.tsx';

type Spot = Pick<Named, 'place' | 'near' | 'level'> & Partial<LatLon>;

const nameSchema = waypointSchema.pick({ place: true, near: true });

const AXES = [
  ['lat', 'Latitude'],
  ['lon', 'Longitude'],
] as const;

export function CoordinateFields({
  at,
  onChange,
}: {
  at?: LatLon;
  onChange(this: void, to: LatLon): void;
}) {
  return AXES.map(([axis, label]) => (
    <TextField
      key={axis}
      label={label}
      unit="°"
      value={`${at?.[axis] ?? ''}`}
      onCommit={(text) => {
        const to = retyped(at, axis, text);
        return typeof to === 'string' ? to : onChange(to);
      }}
    />
  ));
}

/**
 * Where a waypoint or a geofence is: at a name, until that is emptied or a number is typed. A name
 * that is not found stays in its field, and moves nothing.
 */
export function PositionFields({ spot, onChange }: { spot: Spot; onChange(spot: Spot): void }) {
  const { place, near, level, lat = 0, lon = 0 } = spot;
  const world = useDerived(openNames);
  const [refused, setRefused] = useState<string>();
  // A file may hold a name that its world lacks, and the pin of that is no position.
  const at = place && lookUp(spot, world) instanceof InputError ? undefined : { lat, lon };

  function setPosition(to: LatLon | undefined): string | void {
    if (!to) return 'Type a name or a position';
    setRefused(undefined);
    onChange({ place: undefined, near: undefined, ...to });
  }
  function setName(name: Pick<Spot, 'place' | 'near'>): string | void {
    const found = problemWith(nameSchema, name) ?? lookUp({ ...name, level }, world);
    if (typeof found === 'string') return found;
    setRefused(found instanceof InputError ? name.place : undefined);
    return found instanceof InputError ? found.problem : onChange({ ...name, ...found });
  }
  function setPlace(text: string): string | void {
    const typed = parsePosition(text);
    // The planet has no list of names, and is searched round some place.
    const here = isOnEarth() ? `${lat.toFixed(4)},${lon.toFixed(4)}` : undefined;
    return typed || !text ? setPosition(typed ?? at) : setName({ place: text, near: here });
  }
  return (
    <>
      <TextField
        label="Place"
        placeholder="Name or link"
        value={place ?? ''}
        onCommit={setPlace}
        onRevert={() => setRefused(undefined)}
      />
      {(refused ?? place) && (
        <TextField
          label="Near"
          placeholder="If there are several"
          value={near ?? ''}
          onCommit={(text) => setName({ place: refused ?? place, near: text || undefined })}
        />
      )}
      <CoordinateFields at={at} onChange={setPosition} />
    </>
  );
}
