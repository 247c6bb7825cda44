// What a page keeps in the browser. A browser that keeps nothing loses only what a reload would.

const PREFIX = "pbem ";
const KEPT_MS = 90 * 24 * 3600 * 1000;

/**
 * @template T
 * @param {() => T} use
 * @returns {T | undefined}
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @type {(key: string) => {at: number, value: any} | undefined} */
const stored = (key) => ifAllowed(() => JSON.parse(localStorage.getItem(key) ?? ""));

/** @type {(name: string) => any} */
export const recall = (name) => stored(PREFIX + name)?.value;

/** @type {(name: string, value: unknown) => void} */
export const remember = (name, value) =>
  ifAllowed(() => localStorage.setItem(PREFIX + name, JSON.stringify({ at: Date.now(), value })));

/** @type {(name: string) => void} */
export const forget = (name) => ifAllowed(() => localStorage.removeItem(PREFIX + name));

/** @param {(name: string) => void} listener Called when another tab changes what is kept under a name. */
export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}

for (const key of ifAllowed(() => Object.keys(localStorage)) ?? []) {
  if (key.startsWith(PREFIX) && (stored(key)?.at ?? Infinity) < Date.now() - KEPT_MS)
    localStorage.removeItem(key);
}
