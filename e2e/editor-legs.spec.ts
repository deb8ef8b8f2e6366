import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { EXAMPLE, test } from './support/editor.ts';

const SHIFT = new URL('../examples/courier-shift.scenario.json', import.meta.url);

test("a leg's mode is set at its waypoint, saved, and shown on the timeline @slow", async ({
  editor,
  page,
  terminal,
}) => {
  const lane = editor.timeline.getByRole('navigation', { name: 'Modes' }).getByRole('button');
  terminal.write(EXAMPLE, readFileSync(SHIFT, 'utf8'));
  await editor.open(EXAMPLE);
  await expect(lane).toHaveText(['Drive', 'Walk', 'Drive', 'Walk', 'Drive']);

  await editor.panel.getByRole('button', { name: /last stop/ }).click();
  await page.getByRole('combobox', { name: 'Mode' }).selectOption('Fly');
  await expect(lane.last()).toHaveText('Fly');
  const [device] = (await editor.saved()).devices;
  expect([device.naturalPace, device.route.at(-1).mode]).toEqual([true, 'fly']);
});
