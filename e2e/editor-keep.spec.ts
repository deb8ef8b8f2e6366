import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from '@playwright/test';
import { EXPORT_FORMATS } from '@wayfield/trace-format';
import { shortWalk } from './support/command.ts';
import { Editor, EXAMPLE, test } from './support/editor.ts';

const COPY = 'helsinki-walk-copy.scenario.json';

test('keep: no edit is lost to a restart, a reload, a second tab or a change on disk @slow', async ({
  editor,
  page,
  context,
  terminal,
}) => {
  const seedOf = (tab: Editor) => tab.page.getByRole('textbox', { name: 'Seed' });
  const changeOnDisk = (change: object) =>
    terminal.write(EXAMPLE, { ...JSON.parse(String(terminal.read(EXAMPLE))), ...change });
  await editor.openWith({ world: undefined, signal: 'realistic' });

  await test.step('an edit made while the bridge is down', async () => {
    await editor.stopServing();
    await expect(page.getByRole('alert')).toContainText('Start "wayfield" again');
    await editor.type('Seed', '2');
    await expect(editor.button(/^File:/)).toContainText('Kept in this browser');
    await editor.serve();
    expect(await editor.saved()).toMatchObject({ seed: 2, signal: 'realistic' });
  });

  await test.step('a change on disk shows, and a broken one is named', async () => {
    changeOnDisk({ seed: 'three' });
    await expect(page.getByRole('alert')).toContainText('seed is "three"');
    changeOnDisk({ seed: 3 });
    await expect(seedOf(editor)).toHaveValue('3');
  });

  await test.step('a reload keeps an unsaved edit, which meets a changed file', async () => {
    await editor.stopServing();
    await editor.type('Seed', '4');
    await page.goto('about:blank');
    changeOnDisk({ seed: 5 });
    await editor.serve();
    await page.goBack();
    await page.route('**/*-copy.scenario.json', (route) => route.abort(), { times: 1 });
    await editor.button('Keep both').click();
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('does not answer');
    await editor.button('Keep both').click();
    await expect(page).toHaveURL(/-copy/);
    expect((await editor.saved(COPY)).seed).toBe(4);
    expect((await editor.saved()).seed).toBe(5);
  });

  const second = new Editor(await context.newPage(), terminal);
  await test.step('two tabs show each other’s edits, and undo only their own', async () => {
    await editor.type('Seed', '5');
    await editor.saved(COPY);
    await second.page.goto(page.url());
    await expect(seedOf(second)).toHaveValue('5');
    await seedOf(second).fill('6');
    await seedOf(second).press('ControlOrMeta+s');
    await expect(seedOf(editor)).toHaveValue('6');
    await page.keyboard.press('ControlOrMeta+z');
    expect((await editor.saved(COPY)).seed).toBe(6);
  });

  await test.step('with the bridge stopped, a tab and its duplicate each keep an edit', async () => {
    // A duplicate starts with the other's session storage.
    const stored = await page.evaluate(() => ({ ...sessionStorage }));
    await second.page.evaluate((items) => void Object.assign(sessionStorage, items), stored);
    await second.page.reload();
    await expect(seedOf(second)).toHaveValue('6');
    await editor.stopServing();
    await editor.type('Seed', '7');
    await second.type('Seed', '8');
    await second.page.close();
  });

  await test.step('nothing goes to another folder, even of the same name', async () => {
    const twin = basename(terminal.folder);
    terminal.write(`${twin}/${COPY}`, shortWalk({ seed: 99 }));
    await editor.serve({}, twin);
    await expect(page.getByRole('alert')).toContainText('another folder');
    await editor.choose('Export', 'Copy command');
    await editor.notice('No command was copied');
    await editor.button('Go to that folder').click();
    await page.goto(`${editor.url}?file=${COPY}`);
    await expect(seedOf(editor)).toHaveValue('99');
    expect(readdirSync(join(terminal.folder, twin))).toEqual([COPY]);

    await editor.stopServing();
    await editor.serve();
    await page.reload();
    await editor.button('Keep both').click();
    await expect(page).toHaveURL(/-copy-copy/);
    const seeds = [COPY, COPY.replace('-copy', '-copy-copy')].map(
      async (file) => (await editor.saved(file)).seed,
    );
    expect((await Promise.all(seeds)).toSorted()).toEqual([7, 8]);
  });
});

test('keep: every format downloads, and the copied command repeats the run @slow', async ({
  editor,
  page,
}) => {
  await editor.openWith();
  await editor.type('Seed', '9');
  const { running } = await editor.runCopiedCommand();
  const trace = running.ended.then(({ stdout }) => stdout);

  for (const { label, extension } of Object.values(EXPORT_FORMATS)) {
    const download = page.waitForEvent('download');
    await editor.choose('Export', new RegExp(`^${label}`));
    expect((await download).suggestedFilename()).toBe(`helsinki-walk${extension}`);
    const text = readFileSync(await (await download).path(), 'utf8');
    if (extension === '.trace.jsonl') expect(text).toBe(await trace);
    else expect(text).toMatch(/60\.167|6010\.0/);
  }
});
