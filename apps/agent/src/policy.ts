import type { Offer } from '@wayfield/protocol';
import { describeTarget, listOffers, resolveSpec, type Driver } from '@wayfield/targets';

/** Whatever the bridge asks for, or only discovered devices and these specs. */
export type Allowance = 'anything' | string[];

/** What a bridge may open on this machine. */
export class Policy {
  /** As of the last `discover`. */
  offers: Offer[] = [];
  readonly #allow: Allowance;
  readonly #drivers: readonly Driver[] | undefined;

  constructor(allow: Allowance, drivers?: readonly Driver[]) {
    this.#allow = allow;
    this.#drivers = drivers;
  }

  async discover(pageUrl: string): Promise<void> {
    const allow = this.#allow;
    const offers = await listOffers({ pageUrl }, this.#drivers);
    this.offers =
      allow === 'anything'
        ? offers
        : [
            ...offers
              .filter(({ addressLabel, spec }) => !addressLabel && !allow.includes(spec))
              .map((offer) => ({ ...offer, options: undefined })),

            ...allow.map((spec) => describeTarget(spec, this.#drivers)),
          ];
  }

  /** The bridge may choose which simulated device a target follows, and nothing else about it. */
  allows(spec: string): boolean {
    if (this.#allow === 'anything') return true;
    const wanted = this.#withoutDevice(spec);
    return this.offers.some((offer) => this.#withoutDevice(offer.spec) === wanted);
  }

  #withoutDevice(text: string): string {
    const { kind, options, address } = resolveSpec(text, this.#drivers).spec;
    return JSON.stringify([kind, [...options].toSorted(), address]);
  }
}
