import { forEditor } from './advice.ts';

export const UNREACHABLE = 'The bridge does not answer. Start it again with "wayfield".';

export class BridgeError extends Error {
  /** `elsewhere`: it serves another folder than the one that was meant. */
  readonly reason: 'unreachable' | 'elsewhere' | 'missing' | 'conflict' | 'refused' | 'cancelled';

  constructor(reason: BridgeError['reason'], message: string) {
    super(message);
    this.reason = reason;
  }
}

export function failedAs(error: unknown, ...reasons: BridgeError['reason'][]): boolean {
  return error instanceof BridgeError && reasons.includes(error.reason);
}

export const messageOf = (error: unknown) =>
  forEditor(error instanceof Error ? error.message : `${error}`);
