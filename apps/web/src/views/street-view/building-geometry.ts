import type { LatLon } from '@wayfield/trace-format';
import { type Building, isCut, type Polygon, sidesOf } from '@wayfield/world';
import { BufferGeometry, Float32BufferAttribute, ShapeUtils, Vector2, type Vector3 } from 'three';

/** Walls go on under the ground, for the side where a slope falls away. */
const FOUNDATION_M = 10;
const NO_FACADE = [0, 0, 0, 0];

interface Frame {
  point(place: LatLon, altitudeM: number): Vector3;
}

/** Triangles that fill a polygon and face up. */
export function slabCorners(polygon: Polygon, altitudeM: number, frame: Frame): Vector3[] {
  const rings = polygon.map((ring) => ring.map((place) => frame.point(place, altitudeM)));
  const [outline = [], ...holes] = rings.map((ring) => ring.map(({ x, z }) => new Vector2(x, -z)));
  const corners = rings.flat();
  return ShapeUtils.triangulateShape(outline, holes).flatMap((face) =>
    face.map((i) => corners[i]!),
  );
}

/**
 * Beside position and normal, each corner has `facade` (metres along its wall and above the ground,
 * the wall's width and its height) and `owner`, the `id` of this geometry.
 */
export function buildingGeometry({ prisms, groundM }: Building, frame: Frame): BufferGeometry {
  const corners: Vector3[] = [];
  const facades: number[] = [];
  function add(corner: Vector3, facade = NO_FACADE): void {
    corners.push(corner);
    facades.push(...facade);
  }

  for (const prism of prisms) {
    const { polygon, minHeightM, heightM } = prism;
    for (const corner of slabCorners(polygon, groundM + heightM, frame)) add(corner);
    const underside = minHeightM > 0 ? slabCorners(polygon, groundM + minHeightM, frame) : [];
    for (const corner of underside.toReversed()) add(corner);

    const footM = minHeightM || -FOUNDATION_M;
    for (const side of polygon.flatMap(sidesOf)) {
      if (isCut(prism, ...side)) continue;
      const ends = side.map((place) => frame.point(place, 0));
      const widthM = ends[0]!.distanceTo(ends[1]!);
      // prettier-ignore
      const quad = [[0, footM], [1, footM], [1, heightM], [0, footM], [1, heightM], [0, heightM]] as const;
      for (const [end, upM] of quad) {
        add(ends[end]!.clone().setY(groundM + upM), [end * widthM, upM, widthM, heightM]);
      }
    }
  }

  const geometry = new BufferGeometry().setFromPoints(corners);
  const owners = new Float32Array(corners.length).fill(geometry.id);
  geometry.setAttribute('facade', new Float32BufferAttribute(facades, 4));
  geometry.setAttribute('owner', new Float32BufferAttribute(owners, 1));
  geometry.computeVertexNormals();
  return geometry;
}
