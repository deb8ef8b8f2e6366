export { type MapOptions, mapOfRun } from './map.ts';
export type { AppEvent } from './oracles/app-events.ts';
export { check } from './oracles/check.ts';
export type { Verdict } from './oracles/judge.ts';
export { related, type Relation } from './oracles/relations.ts';
export type { Pattern, Rule } from './oracles/rules.ts';
export { type ComparisonOptions, expectSameOutcome } from './oracles/same-outcome.ts';
export { openSession, type SessionOptions } from './session/open-session.ts';
export type { Session } from './session/session.ts';
export { describeTally } from './hunt/page/deeds.ts';
export { openResults } from './hunt/results.ts';
export { Original } from './vary/original.ts';
export type { Progress } from './hunt/hunt.ts';
export { UnchangedFailure } from './hunt/command-subject.ts';
export { huntCommand } from './hunt/hunt-command.ts';
export { huntPage, type HuntPageOptions } from './hunt/hunt-page.ts';
export type { Case, Report } from './hunt/report/model.ts';
export type { Choice } from './vary/palette.ts';
export { type VaryOptions, writeSuite } from './vary/write-suite.ts';
export { checkFiles, type CheckOptions } from './oracles/check-files.ts';
export {
  type GeofenceReportOptions,
  type GeofenceRisk,
  reportGeofences,
} from './oracles/geofence-report.ts';
