import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { runCommand } from './command.ts';

const node = (script) => [process.execPath, '-e', script];
const options = { env: {}, timeoutMs: 60_000 };

test('gives the status, and both ends of a long output without its colours', async () => {
  const script = `console.log('\\x1b[31m' + process.env.WORD + 'x'.repeat(1e6) + 'last'); process.exitCode = 3`;
  const { status, output } = await runCommand(node(script), { ...options, env: { WORD: 'first' } });
  expect(status).toBe(3);
  expect(output).toMatch(/^firstx+\n\[…\]\nx+last$/);
  expect(output.length).toBeLessThan(50_000);
});

test('ends a command that hangs', async () => {
  const ending = await runCommand(node('setInterval(() => {}, 99)'), { env: {}, timeoutMs: 100 });
  expect(ending.isTimedOut).toBe(true);
});

test('an abort also ends children that ignore Ctrl-C', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const deaf = `process.on('SIGINT', () => {});`;
  const child = `${deaf} require('net').connect(${server.address().port}, '127.0.0.1')`;
  const parent = `${deaf} require('child_process').spawn(process.execPath, ['-e', ${JSON.stringify(child)}])`;
  const controller = new AbortController();
  const running = runCommand(node(parent), { ...options, signal: controller.signal });

  const [socket] = await once(server, 'connection');
  const childEnded = once(socket.resume(), 'close');
  controller.abort();
  await expect(running).rejects.toThrow('aborted');
  await childEnded;
});

test.each([
  ['no-such-command', 'There is no command "no-such-command". Check its spelling'],
  ['npm test', "write sh -c 'npm test'"],
  [import.meta.filename, 'cannot be run'],
])('says why %s does not start', async (program, message) => {
  await expect(runCommand([program], options)).rejects.toThrow(message);
});
