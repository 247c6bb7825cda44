// Changing a draft's lines. Those that the pad cannot follow are never changed, dropped or put in another order.

/** @import { Choice } from "types/answers.js" */
/** @import { Reading } from "types/pad.js" */
import { data } from "pad/data.js";

/** @type {(line: string) => boolean} */
export const isAside = (line) => /^(say |#)/i.test(line) || (data.salt && /^salt /i.test(line));

/** @type {(line: string) => boolean} */
export const isStop = (line) => /^(pause|end)$/i.test(line);

/**
 * Each line that could be an order, with its number. `late` are those that the judge would not reach.
 * @param {string[]} lines
 * @returns {{orders: [number, string][], late: number[]}}
 */
export function ordersIn(lines) {
  const stop = lines.findIndex(isStop);
  const all = [...lines.entries()].filter(([, line]) => !isAside(line) && !isStop(line));
  return {
    orders: all.filter(([n, line]) => (stop < 0 || n < stop) && (line !== "pass" || all.length > 1)),
    late: all.filter(([n]) => stop >= 0 && n > stop).map(([n]) => n),
  };
}

/**
 * Where new orders go: above a pause, and above the first line that `isLater`.
 * @param {string[]} lines
 * @param {(line: string) => boolean} [isLater]
 * @returns {number}
 */
export function placeFor(lines, isLater) {
  const at = lines.findIndex((line) => isStop(line) || isLater?.(line));
  return at < 0 ? lines.length : at;
}

/**
 * A choice that makes the draft into other lines. If that spoils any that were good, it asks before it takes
 * them out. A panel may have hundreds of choices, so each is worked out only when it is taken.
 * @param {Reading} reading
 * @param {(lines: string[]) => Reading} read
 * @param {() => string[]} edit
 * @param {Choice} choice
 * @returns {Choice}
 */
export function changing({ lines, unread }, read, edit, choice) {
  /** @type {(spoilt: boolean) => string[]} */
  const sorted = (spoilt) => {
    const next = read(edit().filter((line) => line !== "pass"));
    const fresh = next.unread.filter((n) => !unread.some((old) => lines[old] === next.lines[n]));
    return next.lines.filter((_, n) => fresh.includes(n) === spoilt);
  };
  return {
    ...choice,
    drop: [...lines.keys()],
    get add() {
      return sorted(false);
    },
    get warnings() {
      const lost = sorted(true).map((line) => `This also takes back: ${line}`);
      return [...(choice.warnings ?? []), ...lost];
    },
  };
}
