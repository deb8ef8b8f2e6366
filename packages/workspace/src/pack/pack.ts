import { readScenario, type WrittenScenario } from '@wayfield/sim';
import { decodeText, InputError, readRecording, type Recording } from '@wayfield/trace-format';
import { pinBeside, readPin, readWorld } from '@wayfield/world';
import { liveTiles } from '../earth.ts';
import { naming } from '../errors.ts';
import type { Around, Planet } from '../setup.ts';
import { readArchive } from './archive.ts';

export const PACK_SUFFIX = '.wayfield.zip';
export const PACKED_SCENARIO = 'run.scenario.json';
export const PACKED_PIN = pinBeside(PACKED_SCENARIO);
export const PACKED_TRACE = 'run.trace.jsonl';

/** A scenario, all that it names and its trace, read from one file. Nothing else is looked at. */
export class Pack implements Around {
  readonly scenario: WrittenScenario;
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly #name: string;

  private constructor(files: Map<string, Uint8Array>, name: string) {
    this.files = files;
    this.#name = name;
    this.scenario = readScenario(decodeText(this.#file(PACKED_SCENARIO)));
  }

  static open(bytes: Uint8Array, name: string): Promise<Pack> {
    return naming(name, async () => new Pack(await readArchive(bytes), name));
  }

  readonly read = (name: string): Promise<Uint8Array> => naming(this.#name, () => this.#file(name));

  readonly worldFile = (name: string) => naming(this.#name, () => readWorld(this.#file(name)));

  readonly planet: Planet = async (pin) =>
    pin || this.files.has(PACKED_PIN)
      ? readPin(await this.read(pin ?? PACKED_PIN), this.#name)
      : liveTiles();

  async recording(): Promise<Recording> {
    return readRecording(await this.read(PACKED_TRACE), this.#name);
  }

  #file(name: string): Uint8Array {
    const bytes = this.files.get(name);
    if (bytes) return bytes;
    throw new InputError(`The pack holds no ${name}`, 'Make it again with "wayfield pack"');
  }
}
