import { InputError } from '@wayfield/trace-format';

/** Why a file could not be had. A server turns each reason into a status of its own. */
export class FileError extends InputError {
  readonly reason: 'missing' | 'forbidden' | 'conflict' | 'unusable';

  constructor(reason: FileError['reason'], problem: string, remedy: string) {
    super(problem, remedy);
    this.reason = reason;
  }
}

export function errorCode(error: unknown): unknown {
  // Not by `instanceof`: under Jest, Node's own errors belong to another realm.
  return typeof error === 'object' && error && 'code' in error ? error.code : undefined;
}

/** The file system's refusal as something the user can mend. Other errors are returned as they are. */
export function explainFileError(error: unknown, name: string, verb: 'read' | 'write'): unknown {
  const because = (reason: FileError['reason'], cause: string, remedy: string) =>
    new FileError(reason, `Cannot ${verb} ${name}: ${cause}`, remedy);
  switch (errorCode(error)) {
    case 'ENOENT':
      return because('missing', 'there is no such file', 'Check the path');
    case 'EEXIST':
    case 'ENOTDIR':
      return because('missing', 'part of its path is not a folder', 'Check the path');
    case 'EISDIR':
      return because('unusable', 'it is a folder', 'Name a file');
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
      return because('forbidden', 'permission is denied', 'Check its permissions or use another');
    case 'ELOOP':
      return because('unusable', 'its links form a circle', 'Mend the link');
    case 'ENAMETOOLONG':
      return because('unusable', 'the name is too long', 'Use a shorter one');
    case 'EDQUOT':
    case 'ENOSPC':
      return because('unusable', 'the disk is full', 'Free some space and try again');
    case 'EBADF':
      return because('unusable', 'it is not open for that', 'Check the redirection');
    case 'EIO':
      return because('unusable', 'the device reports an error', 'Check it or use another');
    case 'EFBIG':
      return because(
        'unusable',
        'it is larger than a file may be here',
        'Raise the limit or use another disk',
      );
    default:
      return error;
  }
}

/** Runs a reader, naming the file in whatever it refuses. */
export async function naming<Result>(
  name: string,
  read: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof InputError ? error.within(name) : error;
  }
}
