import type { Offer } from '@wayfield/protocol';
import { DRIVERS } from './drivers.ts';
import { optionsOf, resolveSpec } from './spec.ts';
import type { OfferContext } from './target.ts';
import { answered } from './waiting.ts';

/** What can be opened on this machine. Offers with no `addressLabel` are discovered devices. */
export async function listOffers(context: OfferContext = {}, drivers = DRIVERS): Promise<Offer[]> {
  // One broken tool must not hide the other kinds. `diagnose` tells what is wrong with it.
  const offers = await Promise.all(
    drivers.map((driver) => answered(driver.offers(context)).catch(() => [])),
  );
  return offers.flat().map((offer) => ({
    ...describeTarget(offer.spec, drivers),
    options: optionsOf(resolveSpec(offer.spec, drivers).driver),
    ...offer,
  }));
}

export function describeTarget(text: string, drivers = DRIVERS): Offer {
  const { spec, label, capabilities } = resolveSpec(text, drivers);
  return { spec: spec.text, label, capabilities };
}
