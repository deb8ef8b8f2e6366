import { type LatLon, RAD_PER_DEG } from '@wayfield/trace-format';
import {
  Cartesian2,
  Cartesian3,
  Cartographic,
  HeadingPitchRange,
  Matrix4,
  PerspectiveFrustum,
  type Scene,
} from 'cesium';
import { type Camera, FIELD_OF_VIEW_DEG, metresPerPixel } from '../../../state/camera.ts';
import { useView } from '../../../state/view.ts';
import type { Pixel, Projection } from '../paint/projection.ts';
import { FLAT, type Ground, inDegrees } from './ground.ts';

const HALF_HEIGHT_PER_M = Math.tan((FIELD_OF_VIEW_DEG / 2) * RAD_PER_DEG);
/** Nearer than this, what is higher than the camera would count as beyond it. */
const NEAREST_HORIZON_M = 100_000;

/** Points Cesium's camera as ours says, with the target in the middle of the stage. */
export function aim({ camera, canvas }: Scene, view: Camera, ground: Ground): void {
  const { clientWidth, clientHeight } = canvas;
  if (camera.frustum instanceof PerspectiveFrustum) {
    // Cesium's angle is that of the window's longer side.
    camera.frustum.fov = 2 * Math.atan(HALF_HEIGHT_PER_M * Math.max(1, clientWidth / clientHeight));
    camera.frustum.near = view.rangeM / 20;
  }
  const { target, headingDeg, tiltDeg, rangeM } = view;
  camera.lookAt(
    Cartesian3.fromDegrees(target.lon, target.lat, ground(target)),
    // Exactly downwards, Cesium would lose the heading.
    new HeadingPitchRange(
      headingDeg * RAD_PER_DEG,
      (Math.max(tiltDeg, 0.01) - 90) * RAD_PER_DEG,
      rangeM,
    ),
  );
  camera.lookAtTransform(Matrix4.IDENTITY);
  const { x, y, width, height } = useView.getState().stage;
  camera.moveRight((clientWidth / 2 - x - width / 2) * metresPerPixel(view));
  camera.moveDown((clientHeight / 2 - y - height / 2) * metresPerPixel(view));
}

export function placeAt(scene: Scene, { x, y }: Pixel, ground: Ground): LatLon | undefined {
  const pixel = new Cartesian2(x, y);
  const ray = ground === FLAT ? undefined : scene.camera.getPickRay(pixel);
  const point = (ray && scene.globe.pick(ray, scene)) ?? scene.camera.pickEllipsoid(pixel);
  if (!point) return undefined;
  const { latitude, longitude } = Cartographic.fromCartesian(point);
  return inDegrees(latitude, longitude);
}

/** How the camera sees places now. It stays the same when the camera moves on. */
export function projectionOf({ camera, canvas }: Scene, ground: Ground): Projection {
  const view = Matrix4.clone(camera.viewMatrix);
  const { clientWidth: width, clientHeight: height } = canvas;
  const [eye, point] = [Cartesian3.clone(camera.positionWC), new Cartesian3()];
  return {
    width,
    height,
    focalPx: height / 2 / HALF_HEIGHT_PER_M,
    fromCamera(place, heightM) {
      Cartesian3.fromDegrees(place.lon, place.lat, ground(place) + heightM, undefined, point);
      const awayM = Cartesian3.distance(eye, point);
      const radiusM = Cartesian3.magnitude(point);
      const aboveM = Cartesian3.dot(eye, point) / radiusM - radiusM;
      const facing = awayM > NEAREST_HORIZON_M ? aboveM / awayM : undefined;
      const { x, y, z } = Matrix4.multiplyByPoint(view, point, point);
      return { rightM: x, upM: y, aheadM: -z, facing };
    },
  };
}
