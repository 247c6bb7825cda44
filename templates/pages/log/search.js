// Finding rows in a dice table's log.

/** @import { Row } from "types/dice.js" */

/** @type {(text: string) => string} */
const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[\u2018\u2019]/g, "'")
    .toLowerCase();

/** @type {WeakMap<Row, string>} */
const texts = new WeakMap();

/**
 * @param {Row} row
 * @returns {string}
 */
function textOf(row) {
  const { number, side, text, quote, outcome, details, cards, secrets, throws } = row;
  const faces = throws?.map(({ working }) =>
    working.map(([face]) => face).filter((face) => /\p{L}/u.test(face)),
  );
  const made =
    texts.get(row) ??
    plain([number, side, text, quote, outcome, details, cards, secrets, faces].flat(3).join(" "));
  texts.set(row, made);
  return made;
}

/**
 * @param {string} word
 * @returns {(row: Row) => boolean}
 */
function finder(word) {
  if (/^#\d+$/.test(word)) return ({ number }) => number === +word.slice(1);
  if (!/^\d+$/.test(word)) return (row) => textOf(row).includes(word);
  // Card 6 is not card 16, and nor is it every d6.
  const whole = new RegExp(`(^|[^\\p{L}\\d])${word}(?![\\p{L}\\d])`, "u");
  return (row) => whole.test(textOf(row));
}

/**
 * @param {Row[]} rows
 * @param {string} typed
 * @returns {Row[]} Those that have every word, whatever its case and accents.
 */
export function search(rows, typed) {
  const finders = plain(typed).split(/\s+/).filter(Boolean).map(finder);
  return finders.length ? rows.filter((row) => finders.every((finds) => finds(row))) : rows;
}
