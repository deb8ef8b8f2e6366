/** How Chromium, or Playwright on its behalf, says that the system leaves it no sandbox. */
const NO_SANDBOX =
  /sandboxing failed|No usable sandbox|SUID sandbox helper|Failed to move to new (PID )?namespace/;

/** Starts Chromium in its sandbox. Only where that cannot run does it start without, and say so. */
export async function sandboxedIfPossible<Started>(
  start: (isSandboxed: boolean) => Promise<Started>,
  notify: (line: string) => void,
): Promise<Started> {
  async function without(reason: string): Promise<Started> {
    const started = await start(false);
    notify(`The browser's sandbox is off, as it cannot run ${reason}.`);
    return started;
  }
  if (process.platform !== 'linux') return start(true);
  if (process.getuid?.() === 0) return without('as root');
  return start(true).catch((error: unknown) => {
    if (!NO_SANDBOX.test(String(error))) throw error;
    return without('on this system, which may restrict user namespaces');
  });
}
