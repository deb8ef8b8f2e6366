export { followInPages } from './fixture/browser.ts';
export { type MapOptions, mapOfRun } from './map.ts';
export type { AppEvent } from './oracles/app-events.ts';
export { check } from './oracles/check.ts';
export type { Verdict } from './oracles/judge.ts';
export { related, type Relation } from './oracles/relations.ts';
export type { Pattern, Rule } from './oracles/rules.ts';
export { type ComparisonOptions, expectSameOutcome } from './oracles/same-outcome.ts';
export { openSession, type SessionOptions } from './session/open-session.ts';
export type { Walk } from './session/open-run.ts';
export { Session } from './session/session.ts';
export { checkFiles, type CheckOptions } from './oracles/check-files.ts';
export {
  type GeofenceReportOptions,
  type GeofenceRisk,
  reportGeofences,
} from './oracles/geofence-report.ts';
