// The peer for ray queries: the same buildings as triangles, in three-mesh-bvh.

import { type LatLon, metresPerDegree } from '@wayfield/trace-format';
import { directionOf, keyOf, subKey, uniform, type FileWorld } from '@wayfield/world';
import earcut, { flatten } from 'earcut';
import { BufferGeometry, DoubleSide, Float32BufferAttribute, Ray, Vector3 } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';

const RAYS_PER_PLACE = 30;

/** Random rays into the sky from random places outdoors, for us and for the peer. */
export function skyRays(world: FileWorld, count: number) {
  const { west, south, east, north } = world.data.bounds;
  const scale = metresPerDegree((south + north) / 2);
  const project = ({ lat, lon }: LatLon) => [
    (lon - (west + east) / 2) * scale.eastM,
    (lat - (south + north) / 2) * scale.northM,
  ];
  let draws = 0;
  const draw = (least: number, most: number) =>
    least + (most - least) * uniform(subKey(keyOf(1, 'rays'), draws++));

  const fans = [];
  while (fans.length * RAYS_PER_PLACE < count) {
    const place = { lat: draw(south, north), lon: draw(west, east) };
    const altitudeM = world.groundM(place) + 1.5;
    if (world.viewFrom(place, altitudeM).indoors) continue;
    const directions = Array.from({ length: RAYS_PER_PLACE }, () =>
      directionOf(draw(0, 360), draw(5, 90)),
    );
    const origin = new Vector3(...project(place), altitudeM);
    const rays = directions.map(
      (to) => new Ray(origin, new Vector3(to.east, to.north, to.slope).normalize()),
    );
    fans.push({ place, altitudeM, directions, rays });
  }
  const tree = new MeshBVH(meshOf(world, project), { strategy: SAH });
  const [ours, peer] = [new Float64Array(count), new Float64Array(count)];

  // Each gives the distance on the map to the first hit of every ray, or Infinity.
  return {
    ours() {
      let index = 0;
      for (const { place, altitudeM, directions } of fans) {
        const view = world.viewFrom(place, altitudeM);
        for (const each of directions)
          ours[index++] = view.obstruction(each)?.distanceM ?? Infinity;
      }
      return ours;
    },
    peer() {
      let index = 0;
      for (const { rays } of fans) {
        for (const ray of rays) {
          const lengthM = tree.raycastFirst(ray, DoubleSide)?.distance ?? Infinity;
          peer[index++] = lengthM * Math.sqrt(1 - ray.direction.z ** 2);
        }
      }
      return peer;
    },
  };
}

function meshOf(world: FileWorld, project: (place: LatLon) => number[]): BufferGeometry {
  const corners = world.data.buildings.flatMap(({ groundM, prisms }) =>
    prisms.flatMap(({ polygon, minHeightM, heightM }) => {
      const [bottomM, topM] = [groundM + minHeightM, groundM + heightM];
      const rings = polygon.map((ring) => ring.map(project));
      const { vertices, holes } = flatten(rings);
      const lid = (z: number) =>
        earcut(vertices, holes).flatMap((i) => [vertices[2 * i], vertices[2 * i + 1], z]);
      const walls = rings.flatMap((ring) =>
        ring.flatMap((to, index) => {
          const from = ring.at(index - 1);
          const [a, b, c, d] = [
            [...from, bottomM],
            [...to, bottomM],
            [...to, topM],
            [...from, topM],
          ];
          return [a, b, c, a, c, d].flat();
        }),
      );
      return [...walls, ...lid(topM), ...(minHeightM > 0 ? lid(bottomM) : [])];
    }),
  );
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners, 3));
}
