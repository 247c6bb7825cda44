// Comparing a dice table's log with the signed entries, and each card that is opened with its commitment.

/** @import { Row, Throw } from "types/dice.js" */
/** @import { Entry, Failure } from "types/replay.js" */
import { embeddedText } from "common/page.js";
import { canonicalJson, sha256 } from "replay/crypto.js";
import { entries } from "replay/data.js";
import { Fault, insist } from "replay/fault.js";

/** @type {{entries: {rows: Row[]}[]}} */
const drawn = JSON.parse(embeddedText("data"));

export const rowsByEntry = drawn.entries.map(({ rows }) => rows);

/** @returns {Promise<Failure | null>} */
export async function firstDisagreement() {
  let rolled = 0;
  for (const [seq, rows] of rowsByEntry.entries()) {
    try {
      for (const { number } of rows) insist(number === undefined || number === ++rolled);
      checkRows(entries[seq], rows);
      if (globalThis.crypto?.subtle) await checkOpenings(entries[seq]);
    } catch (error) {
      const reason = error instanceof Fault && error.message;
      return { seq, reason: reason || "What this page shows of it is not what the entry says." };
    }
  }
  return null;
}

/**
 * @param {Entry} entry
 * @param {Row[]} rows
 */
function checkRows({ seq, side, orders, rolls = [], results = [], unsealed = [] }, rows) {
  insist(rows.every((row) => row.seq === seq));
  if (!orders) return insist(!rolls.length && !rows.some(({ throws }) => throws));
  const lines = orders.split("\n");
  insist(lines.length === rows.length);
  for (const [n, { verb, text, quote = "", throws, side: named = "" }] of rows.entries()) {
    insist(named === side && text.startsWith(named) && lines[n].startsWith(`${verb} `));
    insist((verb === "roll") === !!throws);
    if (verb === "roll") insist(letters(lines[n]).endsWith(`for${letters(quote)}`));
  }
  const throws = rows.flatMap(({ throws }) => throws ?? []);
  insist(
    throws.every(showsItsRolls) && throws.flatMap(({ rolls }) => rolls).every((die, n) => die === rolls[n]),
  );
  /** @type {(verb: string) => string[]} */
  const cardsOf = (verb) => rows.flatMap((row) => (row.verb === verb && row.cards) || []);
  const lookedUp = rows.filter(({ looked_up }) => looked_up).map(({ outcome }) => outcome);
  insist(letters(`${[...lookedUp, ...cardsOf("draw")]}`) === letters(`${results}`));
  const shown = unsealed.filter(({ seal }) => seal).map(({ value }) => value.card);
  insist(
    letters(`${cardsOf("show")}`) === letters(`${shown}`),
    "A card that it shows is not the one that it opens.",
  );
}

/**
 * The log leaves out the control characters of a signed text.
 * @type {(text: string) => string}
 */
const letters = (text) => text.replace(/[\p{C}\p{Z}]/gu, "");

/**
 * @param {Throw} thrown
 * @returns {boolean} True too for dice that are read in some other way than by their number.
 */
function showsItsRolls({ dice, rolls, working }) {
  const faces = working.filter(([, kind]) => kind !== "plain").map(([face]) => face.replace("!", ""));
  return /[F({]/.test(dice) || faces.join("") === rolls.join("");
}

/**
 * @param {Entry} entry
 * @returns {Promise<void>}
 */
async function checkOpenings({ seq: now = 0, unsealed = [], opened = [] }) {
  for (const { seq, seal, nonce, value } of [...unsealed, ...opened]) {
    const commitment = seal ? entries[seq]?.seals?.[seal] : entries[seq]?.commitment;
    insist(
      seq < now && commitment === (await sha256(`${nonce} ${canonicalJson(value)}`)),
      `What it opens is not what entry ${seq} committed to.`,
    );
  }
}
