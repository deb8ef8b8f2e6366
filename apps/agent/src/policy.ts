import { assigned, type Offer, partsOf, shownSpec } from '@wayfield/protocol';
import { describeTarget, listOffers, type Driver } from '@wayfield/targets';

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

  /**
   * The spec to open, if this one is allowed. The bridge may choose which simulated device a target
   * follows, and nothing else about it. It knows a spec of the operator's by its masked form.
   */
  allowed(spec: string): string | undefined {
    if (this.#allow === 'anything') return spec;
    const wanted = withoutDevice(spec);
    const found = [...this.#allow, ...this.offers.map((offer) => offer.spec)].find((own) =>
      [own, shownSpec(own)].map(withoutDevice).includes(wanted),
    );
    return found && assigned(found, partsOf(spec).device);
  }
}

function withoutDevice(spec: string): string {
  const { kind, options, address } = partsOf(spec);
  const flags = Object.entries(options).map(([name, value]) => [name.toLowerCase(), value]);
  return JSON.stringify([kind.toLowerCase(), flags.toSorted(), address]);
}
