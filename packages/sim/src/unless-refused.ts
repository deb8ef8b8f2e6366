import { InputError } from '@wayfield/trace-format';

/** Undefined where the input allows no answer. */
export function unlessRefused<Result>(find: () => Result): Result | undefined {
  try {
    return find();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
