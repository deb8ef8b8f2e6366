// The fixture, apart from the index because it loads Playwright's runner. The hunt adds `findBugs`.

export { expect } from './fixture/expect.ts';
export { required, test, type WayfieldFixtures, type WayfieldOptions } from './fixture/test.ts';
