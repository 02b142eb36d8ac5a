// Small helpers for looking things up in a sorted list, in a text, in a map and in a graph.

/** Counts, by binary search, the first items that pass a test. No item may pass after one has failed. */
export function countWhile<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where the text's last row starts, as a screen would show it. */
export function lastRowStart(text: string): number {
  return Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
}

/** Gives what a sticky pattern matches at exactly this offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.test(text) ? text.slice(offset, pattern.lastIndex) : undefined;
}

/** Gives the key's value, which is made and kept if it is missing. */
export function getOrAdd<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

/** Finds all that `nextOf` leads to from the origins in any number of steps, the origins included. */
export function reachedFrom<Node>(origins: Iterable<Node>, nextOf: (node: Node) => readonly Node[]): Set<Node> {
  const reached = new Set(origins);
  for (const node of reached) for (const next of nextOf(node)) reached.add(next);
  return reached;
}

export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
