// Showing one step of the replay, in the panel and on the map.

/** @import { Failure, ReplayStep } from "types/replay.js" */
/** @import { Die } from "types/steps.js" */
import { Board } from "common/board.js";
import { html, put } from "common/elements.js";
import { present } from "common/lists.js";
import { byId } from "common/page.js";
import { die } from "common/widgets.js";
import { addressOf } from "replay/address.js";
import { drawn, entries } from "replay/data.js";
import { stepOfEntry, steps } from "replay/steps.js";
import { stepWords } from "steps/words.js";

const FEW_DICE = 2; // as many as fit beside the words

const board = new Board(drawn.map);

/**
 * @param {Die} rolled
 * @param {number} seq Its entry.
 * @returns {Element}
 */
function dieOf([number, face], seq) {
  const sides = entries[seq].faces?.[number - 1] ?? 6;
  if (sides === 6) return die(face, `#${number}`);
  return html("span", { class: "die" }, html("b", {}, `${face}`), html("small", {}, `d${sides}`));
}

/**
 * @param {ReplayStep} step
 * @param {string | undefined} hash
 * @returns {Element}
 */
function signedRecord({ seq, events, score }, hash) {
  const orders = entries[seq]?.orders;
  return html(
    "details",
    {},
    html("summary", { class: "aside" }, `Entry ${seq} as signed`, score && html("span", {}, score)),
    hash && html("pre", {}, `hash ${hash}`),
    orders && html("pre", {}, `${orders}`),
    html("pre", {}, events.map((event) => JSON.stringify(event)).join("\n")),
  );
}

/**
 * @param {Failure} failure
 * @param {number} at
 * @returns {Element}
 */
function distrust({ seq, reason }, at) {
  const [first, words] = [stepOfEntry(seq), `entry ${seq} fails`];
  const link = at === first ? words : html("a", { href: addressOf(first) }, words);
  return html("p", { class: "failure" }, "Not to be trusted: ", link, `. ${reason}`);
}

/**
 * @param {number} at
 * @param {string[]} hashes Of the entries that have been checked.
 * @param {Failure | undefined} failure The transcript's first.
 */
export function showStep(at, hashes, failure) {
  const step = steps[at];
  const dice = step.dice.map((rolled) => dieOf(rolled, step.seq));
  const few = dice.length <= FEW_DICE;
  put(
    "panel",
    failure && step.seq >= failure.seq && distrust(failure, at),
    few && html("div", { class: "rolls few" }, dice),
    html("h2", {}, step.title),
    stepWords(step),
    !few && html("div", { class: "rolls" }, dice),
    signedRecord(step, hashes[step.seq]),
  );
  byId("panel").scrollTop = 0;
  board.draw(step.scene);
  const forces = present(step.scene.counters.map(({ hex }) => hex));
  if (!at) board.reveal(board.grid.hexes, 0);
  else board.reveal(at === steps.length - 1 ? forces : step.focus, 0);
}
