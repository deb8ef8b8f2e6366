export { ADDRESS_PATIENCE_MS, connectionTo } from './connection.ts';
export type { WorkContext } from './work-context.ts';
export { fetchWorld } from './fetch-world.ts';
export { searchPlaces } from './photon.ts';
export { boxRegion, CORRIDOR_MARGIN_M, PLACE_RADIUS_M } from './region.ts';
export { type Services, servicesFrom } from './services.ts';
export {
  buildWorldFile,
  fetchWorldFile,
  type Whereabouts,
  type WorldFileOptions,
} from './world-files.ts';
