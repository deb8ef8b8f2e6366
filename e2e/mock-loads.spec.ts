import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { ROOT, shortWalk, test } from './support/command.ts';

const HEAVY =
  /[/\\](@yume-chan|ws|playwright(-core)?|express|socket\.io(-client)?|mqtt|redis)[/\\]/;

for (const suffix of ['js', 'cjs']) {
  test(`a unit test of .${suffix} modules loads no driver, server or browser`, async ({
    terminal,
  }) => {
    const dist = pathToFileURL(`${ROOT}/dist/node/`).href;
    terminal.write('walk.scenario.json', shortWalk());
    terminal.write(
      'unit.mjs',
      `
      const debug = new (await import('node:inspector')).Session();
      debug.connect();
      debug.on('Debugger.scriptParsed', ({ params }) => console.log(params.url));
      debug.post('Debugger.enable');
      const load = (name) => import('${dist}' + name + '.${suffix}').then((it) => ${suffix === 'cjs' ? 'it.default' : 'it'});
      for (const name of ['expo-location', 'expo-task-manager', 'react-native-geolocation']) await load('mock-' + name);
      const session = await (await load('index')).openSession('walk.scenario.json');
      (await load('mock')).mockLocation(session);
      await session.playFor(2);`,
    );
    const { code, stdout, stderr } = await terminal.spawn(process.execPath, ['unit.mjs']).ended;
    expect(code, stderr).toBe(0);
    expect(stdout).toContain('node_modules');
    expect(stdout.split('\n').filter((url) => HEAVY.test(url))).toEqual([]);
  });
}
