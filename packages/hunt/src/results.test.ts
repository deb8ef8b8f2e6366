import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../workspace/src/test-support/files.ts';
import { openResults, saveTogether } from './results.ts';

const EARLIER = {
  'report.html': '<!doctype html>\n<p class="note">Wayfield hunt · walk</p>',
  'junit.xml': '<?xml version="1.0"?>\n<testsuites name="wayfield hunt" tests="1">',
  'findings.txt': '3fa2c1-outage  The page hangs\n',
};

test("an earlier hunt's verdicts go at the start, and its tests stay", async () => {
  const folder = folderWith({ ...EARLIER, 'failure-3fa2c1.spec.ts': '' });
  await openResults(folder);
  expect(readdirSync(folder)).toEqual(['failure-3fa2c1.spec.ts']);
});

test('the file of accepted findings is never replaced', async () => {
  const folder = folderWith(EARLIER);
  const results = await openResults(folder, { accept: join(folder, '.', 'findings.txt') });
  expect(results).toMatchObject({
    accepted: ['3fa2c1-outage'],
    list: join(folder, 'findings.new.txt'),
  });
  expect(readdirSync(folder)).toEqual(['findings.txt']);
});

test.each(Object.keys(EARLIER))("a user's own %s is refused, and kept", async (name) => {
  const folder = folderWith({ ...EARLIER, [name]: '# Mine' });
  await expect(openResults(folder)).rejects.toThrow(`${name}, which is not its own`);
  expect(readdirSync(folder)).toEqual([name]);
});

test('a folder that cannot be written is refused at the start', async () => {
  const folder = folderWith({ taken: '' });
  await expect(openResults(join(folder, 'taken/out'))).rejects.toThrow(/^Cannot write .*out: /);
  await openResults(join(folder, 'new/out'));
  expect(readdirSync(folder)).toEqual(['taken']);
});

test('a finding takes the next name if its own holds something else', async () => {
  const folder = folderWith({ 'mine.txt': 'Mine' });
  symlinkSync(join(folder, 'mine.txt'), join(folder, 'failure-2.jpg'));
  const results = await openResults(folder);
  const save = async (text) =>
    basename(
      await saveTogether(results, 'failure', () => ({ '.ts': text, '.jpg': Buffer.from('x') })),
    );
  expect([await save('one'), await save('other'), await save('one')]).toEqual([
    'failure',
    'failure-3',
    'failure',
  ]);
  expect(readFileSync(join(folder, 'mine.txt'), 'utf8')).toBe('Mine');
});
