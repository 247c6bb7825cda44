// Rolling an entry's dice again from their seed, and comparing the dice that its rulings use.

import { bytesOf, sha256 } from "replay/crypto.js";
import { insist } from "replay/fault.js";
/** @import { Entry } from "types/replay.js" */
import { diceIn } from "steps/scenes.js";

/**
 * @param {string | null} seed
 * @returns {AsyncGenerator<number, never>}
 */
async function* randomBytes(seed) {
  for (let block = 0; ; block++) yield* bytesOf(await sha256(`${seed} ${block}`));
}

/**
 * @param {AsyncGenerator<number, never>} bytes
 * @param {number} sides
 * @returns {Promise<number>}
 */
async function rollDie(bytes, sides) {
  let span = 256;
  while (span < sides) span *= 256;
  for (;;) {
    let value = 0;
    for (let read = 1; read < span; read *= 256) value = value * 256 + (await bytes.next()).value;
    // The highest values are thrown away, as they would favour the low faces.
    if (value < span - (span % sides)) return (value % sides) + 1;
  }
}

/**
 * @param {Entry} entry
 * @param {string | null} seed
 * @returns {Promise<number>} How many dice it has. It throws a `Fault` if one is false.
 */
export async function checkDice({ rolls = [], faces = [], events = [] }, seed) {
  insist(seed !== null || !rolls.length, "It has dice, and no link to roll them from.");
  const bytes = randomBytes(seed);
  for (const [n, roll] of rolls.entries()) {
    const sides = faces.length ? faces[n] : 6;
    insist(Number.isInteger(sides) && sides > 0 && sides <= 2 ** 48, "It has a die that cannot be rolled.");
    const actual = await rollDie(bytes, sides);
    insist(roll === actual, `Its dice are false: die ${n + 1} is ${roll}, but the seed gives ${actual}.`);
  }
  for (const [number, face] of diceIn(events)) {
    insist(
      rolls[number - 1] === face,
      `Its ruling uses a ${face} for die ${number}, which is not what was rolled.`,
    );
  }
  return rolls.length;
}
