// Small helpers for lists and maps.

/**
 * Drops the gaps that `condition && item` leaves in a list.
 * @template T
 * @param {(T | false | null | undefined | "")[]} items
 * @returns {T[]}
 */
export function present(items) {
  return /** @type {T[]} */ (items.filter(Boolean));
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} amount
 * @returns {number}
 */
export function total(items, amount) {
  return items.reduce((sum, item) => sum + amount(item), 0);
}

/**
 * @template T, K
 * @param {T[]} items
 * @param {(item: T) => K} keyOf
 * @returns {Map<K, T[]>}
 */
export function grouped(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/**
 * For a key that must be there.
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K} key
 * @returns {V}
 */
export function lookUp(map, key) {
  const value = map.get(key);
  if (value === undefined) throw new Error(`There is no ${key}.`);
  return value;
}

/**
 * For a list that cannot be empty.
 * @template T
 * @param {T[]} items
 * @returns {T}
 */
export function last(items) {
  return items[items.length - 1];
}
