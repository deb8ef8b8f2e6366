// This package's part of `import ... from 'wayfield'`: every name here is a promise to users. It
// stands apart from the index, which holds the hunt and would bring the drivers into a unit test.

export type { AppEvent } from './oracles/app-events.ts';
export { check } from './oracles/check.ts';
export type { Verdict } from './oracles/judge.ts';
export type { Relation } from './oracles/relations.ts';
export type { Pattern, Rule } from './oracles/rules.ts';
export { type ComparisonOptions, expectSameOutcome } from './oracles/same-outcome.ts';
export { openSession, type SessionOptions } from './session/open-session.ts';
export type { Session } from './session/session.ts';
