import { fstatSync, writeFileSync } from 'node:fs';
import { InputError } from '@wayfield/trace-format';
import { explainFileError } from '@wayfield/workspace';
import { EXIT, notify } from './terminal.ts';

/**
 * Lets no command succeed whose output was lost. A reader like `head` that has seen all it wants is
 * no loss. Either way the command goes on, to restore its devices and come to its own verdict.
 */
export function watchStandardOutput(): void {
  const { stdout } = process;
  // Node takes a short write to a file, as on a disk that fills up, for a whole one.
  if (fstatSync(stdout.fd).isFile()) {
    // oxlint-disable-next-line no-underscore-dangle
    stdout._write = (chunk: Buffer, _, done) => {
      try {
        writeFileSync(stdout.fd, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    };
  }
  let failure: Error | undefined;
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') failure ??= error;
  });
  process.on('exit', (code) => {
    // A command that met the failure itself has said so.
    if (!failure || code === EXIT.badInput) return;
    const known = explainFileError(failure, 'the output', 'write');
    const cause = `Cannot write the output: ${failure.message}`;
    notify(`wayfield: ${known instanceof InputError ? known.message : cause}`);
    process.exitCode = code || EXIT.badInput;
  });
}

/** Aborts once nothing more can be printed, for a command that would otherwise print for ever. */
export function endOfOutput(): AbortSignal {
  const controller = new AbortController();
  process.stdout.once('error', () => controller.abort());
  return controller.signal;
}
