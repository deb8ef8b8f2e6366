// Talks to the Java in android/helper, whose Main.java describes the lines that they exchange.

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { geoidHeightM, round2 } from '@wayfield/trace-format';
import { z } from 'zod';
import type { Arrival, Receipt, Update } from '../../target.ts';
import { answered } from '../../waiting.ts';
import { WORK_FOLDER, type Running } from '../adb/device.ts';
import { ANDROID_10, asShellUser } from '../adb/facts.ts';
import type { Channel, Context } from '../channel.ts';
import { type AndroidFix, fixDealer } from './fixes.ts';
import { allowMocking, SHELL_PACKAGE } from './permission.ts';
import { isSamePlace, locationIsOff } from './read-back.ts';

const DEX_ON_DEVICE = `${WORK_FOLDER}/wayfield-helper.dex`;
const HELPER = `CLASSPATH=${DEX_ON_DEVICE} app_process / dev.wayfield.helper.Main`;

const measure = z.number().optional();
const lastSchema = z.object({
  lat: z.number(),
  lon: z.number(),
  accuracyM: measure,
  ellipsoidHeightM: measure,
  altitudeAccuracyM: measure,
  speedMps: measure,
  bearingDeg: measure,
});
const answerSchema = z.object({
  error: z.string().optional(),
  enabled: z.boolean().optional(),
  last: lastSchema.optional(),
});
type Answer = z.infer<typeof answerSchema>;

/** The helper itself would not run, so another way may still work. */
export class HelperFailure extends Error {}

export async function startHelper(context: Context): Promise<Channel> {
  const { device, facts, undo } = context;
  const allow = await allowMocking(context, SHELL_PACKAGE);
  await undo.inShell(`rm -f ${DEX_ON_DEVICE}`);
  await device.push(DEX_ON_DEVICE, await readFile(findDex()));

  const helper = await device.start(asShellUser(facts, HELPER));
  try {
    await readAnswer(helper).catch((cause: Error) => {
      throw new HelperFailure(cause.message, { cause });
    });
    // The helper cleans up after itself, unless it is killed.
    const remove = asShellUser(facts, `${HELPER} remove`);
    await undo.inShell(`[ ! -e ${DEX_ON_DEVICE} ] || { ${allow} && ${remove}; }`);
  } catch (error) {
    await helper.finish();
    throw error;
  }

  const deal = fixDealer();
  // The helper leaves fused alone there, and the real one follows the other two.
  const isReplaced = ({ provider }: AndroidFix) =>
    provider !== 'fused' || facts.apiLevel >= ANDROID_10;
  let previous: Answer['last'];
  return {
    async send(update) {
      const fixes = deal(update).filter(isReplaced);
      if (fixes.length === 0 && update.outage === undefined) return {};
      await helper.write(JSON.stringify(fixes));
      const { enabled, last } = await readAnswer(helper);
      if (!enabled) throw locationIsOff();
      const receipt = receiptFor(update, fixes.at(-1), last, previous);
      previous = last;
      return receipt;
    },
    close: () => helper.finish(),
  };
}

async function readAnswer(helper: Running): Promise<Answer> {
  let line = '';
  // Some vendors' runtimes print warnings of their own.
  while (!line.startsWith('{')) line = await answered(helper.read());
  const answer = answerSchema.parse(JSON.parse(line));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

function receiptFor(
  { fix, outage }: Update,
  sent: AndroidFix | undefined,
  last: Answer['last'],
  previous: Answer['last'],
): Receipt {
  if (!last) return fix ? { detail: 'This device does not tell its position back.' } : {};
  if (!sent) {
    const isStill = last.lat === previous?.lat && last.lon === previous.lon;
    return outage !== undefined && isStill ? { confirmed: ['outage'] } : {};
  }
  if (isSamePlace(last, sent))
    return fix && isSamePlace(sent, fix) ? { arrived: toArrival(last) } : {};
  if (sent.ageMs > 0) return { detail: 'Android passes on no fix that is older than the last.' };
  throw new Error('Android took the fix and did not pass it on.');
}

function toArrival({ ellipsoidHeightM, ...place }: NonNullable<Answer['last']>): Arrival {
  if (ellipsoidHeightM === undefined) return place;
  return { ...place, altitudeM: round2(ellipsoidHeightM - geoidHeightM(place)) };
}

/** This module lies at one depth in the sources and at another in the bundle. */
function findDex(folder = new URL('.', import.meta.url)): URL {
  const dex = new URL('android/helper.dex', folder);
  const parent = new URL('..', folder);
  return existsSync(dex) || parent.href === folder.href ? dex : findDex(parent);
}
