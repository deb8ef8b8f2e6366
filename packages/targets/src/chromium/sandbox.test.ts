import { afterEach, describe, expect, test, vi } from 'vitest';
import { startChromium } from './browser.ts';

afterEach(() => vi.restoreAllMocks());

/** The sandbox setting of each attempt, and what was said. A sandboxed one fails with `refusal`. */
async function startAs(uid, refusal?) {
  vi.spyOn(process, 'getuid').mockReturnValue(uid);
  const [attempts, said] = [[], []];
  async function launch(_, { chromiumSandbox }) {
    attempts.push(chromiumSandbox);
    if (chromiumSandbox && refusal) throw new Error(refusal);
  }
  await startChromium([], launch, (line) => said.push(line));
  return { attempts, said };
}

describe.runIf(process.platform === 'linux')("Chromium's sandbox", () => {
  test('is on for an ordinary user', async () => {
    expect(await startAs(1000)).toEqual({ attempts: [true], said: [] });
  });

  test('is off where it cannot run, and that is said', async () => {
    expect(await startAs(0)).toEqual({
      attempts: [false],
      said: ["The browser's sandbox is off, as it cannot run as root."],
    });
    expect(await startAs(1000, 'Browser logs:\nChromium sandboxing failed!')).toEqual({
      attempts: [true, false],
      said: [expect.stringContaining('user namespaces')],
    });
  });

  test('is not given up for any other failure', async () => {
    await expect(startAs(1000, 'Missing X server')).rejects.toThrow('(Missing X server)');
  });
});
