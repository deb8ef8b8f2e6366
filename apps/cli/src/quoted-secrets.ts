import { maskAddress } from '@wayfield/trace-format';

/** A message may quote a word that was mistyped or misplaced, and so was never parsed as an address. */
export function withoutSecrets(message: string, words = process.argv.slice(2)): string {
  return words
    .map((word) => word.replace(/^[\w-]+=/, ''))
    .filter((word) => /:\/\/|:.*@/.test(word))
    .reduce((rest, address) => rest.split(address).join(maskAddress(address)), message);
}
