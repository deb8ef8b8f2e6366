import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, type TestContext } from 'vitest';
import { freePort } from '../../../../test-support/gpsd.ts';
import { requireProgram } from '../../../../test-support/programs.ts';
import { PATIENTLY } from './batches.ts';
import { startDisplay } from './browsers.ts';

/** Opens a page in WebKitGTK, through its WebDriver. */
export async function openInWebKit(url: string, test: TestContext): Promise<void> {
  const program = requireProgram(test, 'WebKitWebDriver');
  await startDisplay(test);
  const port = await freePort();
  // Its sandbox needs user namespaces, which containers lack.
  const env = { ...process.env, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: '1' };
  const driver = spawn(program, [`--port=${port}`], { env, stdio: 'ignore', detached: true });
  onTestFinished(async () => {
    process.kill(-driver.pid, 'SIGKILL');
    await once(driver, 'exit');
  });
  const call = async (path: string, body?: object) => {
    const request = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  };
  await expect.poll(() => call('status'), PATIENTLY).toBeDefined();
  const { sessionId } = await call('session', { capabilities: {} });
  await call(`session/${sessionId}/url`, { url });
}
