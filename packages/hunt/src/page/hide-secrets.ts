import type { Frame } from 'playwright-core';
import type { Address } from '@wayfield/trace-format';

/** Rewrites what a frame shows of its address's secrets, before a picture is taken. */
export async function hideSecrets(frame: Frame, address: Address): Promise<void> {
  const all = frame.locator('body, body *');
  const texts = await all.evaluateAll(rewrite, []);
  const changes = texts.map((text): [string, string] => [text, address.scrub(text)]);
  await all.evaluateAll(
    rewrite,
    changes.filter(([before, after]) => before !== after),
  );
}

/** Gives the texts and values that it found. Runs in the page. */
function rewrite(elements: Element[], changes: [string, string][]): string[] {
  const changed = new Map(changes);
  const nodes = elements.flatMap((each) => [each, ...each.childNodes]);
  return nodes.flatMap((node) => {
    const field = node instanceof Text ? 'data' : 'value';
    const text: unknown = Reflect.get(node, field);
    if (typeof text !== 'string') return [];
    if (changed.has(text)) Reflect.set(node, field, changed.get(text));
    return text;
  });
}
