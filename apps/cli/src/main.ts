import { setDefaultAutoSelectFamilyAttemptTimeout } from 'node:net';
import { InputError } from '@wayfield/trace-format';
import { ADDRESS_PATIENCE_MS, tileTraffic } from '@wayfield/workspace';
import { CommanderError } from 'commander';
import { afterMistypedHunt } from './commands/hunt.ts';
import { createProgram, withDefaultCommand } from './program.ts';
import { withoutSecrets } from './quoted-secrets.ts';
import { watchStandardOutput } from './standard-output.ts';
import { EXIT, notify, tileProgress } from './terminal.ts';

watchStandardOutput();
// Losing the notices is no reason to leave a device in a false place.
process.stderr.on('error', () => {});
// A write past the limit on file size then fails like any other, instead of ending the process.
process.on('SIGXFSZ', () => {});
// Backends, brokers and bridges may be as far away as the download services.
setDefaultAutoSelectFamilyAttemptTimeout(ADDRESS_PATIENCE_MS);

const words = withDefaultCommand(process.argv.slice(2));
// The editor shows its own.
if (words[0] !== 'serve') tileTraffic.on('change', tileProgress());

try {
  await createProgram().parseAsync(words, { from: 'user' });
} catch (error) {
  if (error instanceof InputError) {
    notify(`wayfield: ${withoutSecrets(error.message)}`);
    process.exitCode = EXIT.badInput;
  } else if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.badInput;
    // The usage error has been told, and is the one to mend first.
    if (process.exitCode && words[0] === 'hunt') await afterMistypedHunt(words).catch(() => {});
  } else {
    throw error;
  }
}
