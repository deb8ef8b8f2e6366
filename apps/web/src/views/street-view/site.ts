import { floorAltitudeM } from '@wayfield/sim';
import { type LatLon, moveBy, offsetBetween, RAD_PER_DEG } from '@wayfield/trace-format';
import {
  type Building,
  type Place,
  ringsContain,
  SpatialIndex,
  type FileWorld,
} from '@wayfield/world';
import { DoubleSide, Mesh, MeshBasicMaterial, Raycaster, Vector3 } from 'three';
import { oncePer } from '../../model/once-per.ts';
import { buildingGeometry } from './building-geometry.ts';

const TWO_SIDED = new MeshBasicMaterial({ side: DoubleSide });

const indexOf = oncePer(({ data }: FileWorld) => ({
  buildings: new SpatialIndex(data.buildings, ({ prisms }) => prisms.flatMap((p) => p.polygon[0])),
  byId: new Map(data.buildings.map((building) => [building.id, building])),
}));

/** A unit vector. Azimuth is clockwise from north. */
export function towards(azimuthDeg: number, elevationDeg: number): Vector3 {
  const [polarRad, turnRad] = [(90 - elevationDeg) * RAD_PER_DEG, (180 - azimuthDeg) * RAD_PER_DEG];
  return new Vector3().setFromSphericalCoords(1, polarRad, turnRad);
}

/** A world about an origin, in metres: x is east, y is above sea level and z is south. */
export class Site {
  readonly origin: LatLon;
  readonly world: FileWorld | undefined;
  /** A building's shape, made on first use. */
  readonly solidOf = oncePer(
    (building: Building) => new Mesh(buildingGeometry(building, this), TWO_SIDED),
  );

  constructor(origin: LatLon, world: FileWorld | undefined) {
    this.origin = origin;
    this.world = world;
  }

  point(place: LatLon, altitudeM: number): Vector3 {
    const { eastM, northM } = offsetBetween(this.origin, place);
    return new Vector3(eastM, altitudeM, -northM);
  }

  placeOf({ x, z }: Pick<Vector3, 'x' | 'z'>): LatLon {
    return moveBy(this.origin, x, -z);
  }

  surfaceM({ lat, lon }: LatLon): number {
    return this.world?.groundM({ lat, lon }) ?? 0;
  }

  /** On or above the floor of a level, be that in a tunnel, on a bridge or upstairs. */
  onFloor(place: Place, aboveM = 0): Vector3 {
    return this.point(place, floorAltitudeM(place, this.world) + aboveM);
  }

  building(id: string | undefined): Building | undefined {
    return this.world && id ? indexOf(this.world).byId.get(id) : undefined;
  }

  buildingsNear(place: LatLon, reachM: number): Building[] {
    return this.world ? indexOf(this.world).buildings.near(place, reachM) : [];
  }

  /** The building that a point is inside. */
  buildingAt(point: Vector3): Building | undefined {
    const place = this.placeOf(point);
    return this.buildingsNear(place, 1).find(({ prisms, groundM }) =>
      prisms.some(({ polygon, minHeightM, heightM }) => {
        const upM = point.y - groundM;
        return (
          upM < heightM && (minHeightM === 0 || upM > minHeightM) && ringsContain(polygon, place)
        );
      }),
    );
  }

  /** How far a ray goes before it meets one of some buildings. */
  rangeToM(buildings: Building[], from: Vector3, direction: Vector3): number | undefined {
    const [hit] = new Raycaster(from, direction).intersectObjects(buildings.map(this.solidOf));
    return hit?.distance;
  }
}
