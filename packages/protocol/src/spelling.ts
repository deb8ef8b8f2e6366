// How a target is written: `[DEVICE=]KIND[+OPTION[=VALUE]…][:ADDRESS]`.

import { maskAddress } from '@wayfield/trace-format';

const GRAMMAR = /^(?:([^=+:]+)=)?([^+:]*)([^:]*):?(.*)$/s;

/** What is left out is empty, as is the value of an option that takes none. */
export interface SpecParts {
  device: string | undefined;
  kind: string;
  options: Record<string, string>;
  address: string;
}

/** Takes any text apart. Whether the parts make a target is for the drivers to say. */
export function partsOf(spec: string): SpecParts {
  const [, device, kind = '', flags = '', address = ''] = GRAMMAR.exec(spec.trim())!;
  const options = Array.from(flags.matchAll(/\+([^+=]*)=?([^+]*)/g), (match) => match.slice(1));
  return { device, kind, options: Object.fromEntries(options), address };
}

export function specOf({ device, kind, options, address }: SpecParts): string {
  const flags = Object.entries(options).map(([name, value]) => `+${name}${value && `=${value}`}`);
  return (device ? `${device}=` : '') + kind + flags.join('') + (address && `:${address}`);
}

export const assigned = (spec: string, device: string | undefined) =>
  specOf({ ...partsOf(spec), device });

/** With its secrets masked: what a target is called in every message, status and file. */
export function shownSpec(spec: string): string {
  const parts = partsOf(spec);
  const lacksKind =
    /[@?#]/.test(parts.kind) || (/[?#]\w+$/.test(parts.device ?? '') && !parts.address);
  if (lacksKind) return maskAddress(spec);
  return specOf({ ...parts, address: maskAddress(parts.address) });
}
