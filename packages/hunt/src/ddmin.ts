/**
 * Delta debugging (Zeller and Hildebrandt): a part of `items` that still `fails`, and from which no
 * single item can be taken. `items` as a whole must fail, and the empty list must not.
 */
export async function ddmin<Item>(
  items: Item[],
  fails: (part: Item[]) => Promise<boolean>,
  pieces = 2,
): Promise<Item[]> {
  if (items.length < 2) return items;
  const count = Math.min(pieces, items.length);
  const pieceOf = (index: number) => Math.floor((index * count) / items.length);

  for (let piece = 0; piece < count; piece++) {
    const alone = items.filter((_, index) => pieceOf(index) === piece);
    if (await fails(alone)) return ddmin(alone, fails);
  }
  // Of two pieces, each is the other's rest.
  for (let piece = 0; piece < count && count > 2; piece++) {
    const rest = items.filter((_, index) => pieceOf(index) !== piece);
    if (await fails(rest)) return ddmin(rest, fails, count - 1);
  }
  return count === items.length ? items : ddmin(items, fails, 2 * count);
}
