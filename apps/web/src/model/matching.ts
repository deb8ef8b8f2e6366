/** What tells an item from others, the surest first. Nothing where the item has no such trait. */
export type Traits<Item> = ((item: Item) => string | undefined)[];

/** By trait, the indexes that have it. */
function indexesBy<Item>(list: Item[], indexes: number[], trait: Traits<Item>[number]) {
  const groups = new Map<string, number[]>();
  for (const index of indexes) {
    const value = trait(list[index]!);
    if (value !== undefined && !groups.get(value)?.push(index)) groups.set(value, [index]);
  }
  return groups;
}

/**
 * For each item of `after`, the index that it had in `before`, or nothing if it is new or in doubt.
 * Where as many unknown items stand between two known ones as stood there before, `isChanged` says
 * whether they are the same ones.
 */
export function matched<Item>(
  before: Item[],
  after: Item[],
  traits: Traits<Item>,
  isChanged: (from: Item[], to: Item[]) => boolean,
): (number | undefined)[] {
  const sources = after.map((): number | undefined => undefined);
  const surest = traits[0]!;
  const isSame = (from: Item, to: Item) => from === to || surest(from) === surest(to);

  // Most changes are in one place, and what lies on either side of it needs no search.
  let [start, oldEnd, newEnd] = [0, before.length, after.length];
  const areLeft = () => start < Math.min(oldEnd, newEnd);
  while (areLeft() && isSame(before[start]!, after[start]!)) sources[start] = start++;
  while (areLeft() && isSame(before[oldEnd - 1]!, after[newEnd - 1]!)) sources[--newEnd] = --oldEnd;

  const upTo = (end: number) => Array.from({ length: end - start }, (_, offset) => start + offset);
  const unclaimed = new Set(upTo(oldEnd));
  for (const trait of traits) {
    const olds = indexesBy(before, [...unclaimed], trait);
    const unknown = upTo(newEnd).filter((index) => sources[index] === undefined);
    for (const [value, twins] of indexesBy(after, unknown, trait)) {
      const oldTwins = olds.get(value);
      if (oldTwins?.length !== twins.length) continue;
      oldTwins.forEach((source, nth) => {
        sources[twins[nth]!] = source;
        unclaimed.delete(source);
      });
    }
  }

  for (let first = start, end = start; first < newEnd; first = ++end) {
    while (end < newEnd && sources[end] === undefined) end++;
    const [oldFirst, count] = [(sources[first - 1] ?? -1) + 1, end - first];
    const olds = Array.from({ length: count }, (_, offset) => oldFirst + offset);
    const isSameGap =
      (sources[end] ?? before.length) === oldFirst + count &&
      olds.every((source) => unclaimed.has(source));
    if (isSameGap && isChanged(before.slice(oldFirst, oldFirst + count), after.slice(first, end)))
      olds.forEach((source, offset) => (sources[first + offset] = source));
  }
  return sources;
}
