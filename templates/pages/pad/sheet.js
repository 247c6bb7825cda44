// The text of the order sheet: the lines that the pad writes, merged with the player's edits.

/** @import { TypedLine } from "types/pad.js" */
import { present } from "common/lists.js";
import { data } from "pad/data.js";
import { plan } from "pad/plan.js";

// Stands for the first line in the plan, so that the reply code is never stored.
const HEADER = "orders";

/** @type {(text: string) => string} */
const oneLine = (text) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/**
 * @param {string[]} orders
 * @returns {string[]}
 */
function writtenLines(orders) {
  const [salt, say] = [oneLine(plan.salt), oneLine(plan.say)];
  return present([
    `orders ${data.subject}`,
    salt && `salt ${salt}`,
    say && `say ${say}`,
    ...orders,
    !orders.length && plan.pass && "pass",
    orders.length > 0 && plan.pause && "pause",
    "end",
  ]);
}

/**
 * Keeps the edits as lines typed and lines struck out, so that they outlast later taps.
 * @param {string[]} orders
 * @param {string} text The sheet as edited.
 */
export function noteEdits(orders, text) {
  const left = writtenLines(orders);
  const [header] = left;
  /** @type {(line: string) => string} */
  const stored = (line) => (line === header ? HEADER : line);
  /** @type {string | null} */
  let above = null;
  plan.typed = [];
  for (const line of text.split("\n")) {
    if (left.includes(line)) above = stored(left.splice(left.indexOf(line), 1)[0]);
    else if (line.trim()) plan.typed.push({ line, above });
  }
  plan.struck = left.map(stored);
}

/**
 * @param {string[]} orders
 * @returns {string}
 */
export function sheetText(orders) {
  const [struck, typed] = [[...plan.struck], [...plan.typed]];
  /** @type {(wanted: (one: TypedLine) => boolean) => string[]} */
  const take = (wanted) => typed.filter(wanted).map((one) => typed.splice(typed.indexOf(one), 1)[0].line);
  const written = writtenLines(orders);
  const keys = written.map((line, n) => (n ? line : HEADER));
  const lines = take(({ above }) => above === null);
  for (const [n, key] of keys.entries()) {
    // A typed line goes last if the line above it is gone.
    if (key === "pause" || key === "end")
      lines.push(...take(({ above }) => !keys.some((one) => one === above)));
    if (struck.includes(key)) struck.splice(struck.indexOf(key), 1);
    else lines.push(written[n]);
    lines.push(...take(({ above }) => above === key));
  }
  return `${lines.join("\n")}\n`;
}
