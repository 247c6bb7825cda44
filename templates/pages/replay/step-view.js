// Showing one step of the replay, in the panel and on the map.

/** @import { Failure, Item, ReplayStep } from "types/replay.js" */
import { Board } from "common/board.js";
import { html, put } from "common/elements.js";
import { byId } from "common/page.js";
import { aside, die, row } from "common/widgets.js";
import { drawn, entries } from "replay/data.js";

const board = drawn.map && new Board(drawn.map);

/**
 * @param {Item} item
 * @returns {Element}
 */
function paragraph([text, details, quote, tone]) {
  return html(
    "div",
    {},
    html("p", { class: tone }, text),
    quote && html("blockquote", {}, quote),
    details.length > 0 &&
      html(
        "ul",
        {},
        details.map((detail) => html("li", {}, detail)),
      ),
  );
}

/**
 * @param {ReplayStep} step
 * @param {string | undefined} hash
 * @returns {Element}
 */
function signedRecord({ seq, events }, hash) {
  const { orders } = entries[seq];
  return html(
    "details",
    {},
    html("summary", { class: "aside" }, `Entry ${seq} as signed`, hash && ` (${hash.slice(0, 12)})`),
    orders && html("pre", {}, `${orders}`),
    html("pre", {}, events.map((event) => JSON.stringify(event)).join("\n")),
  );
}

/**
 * @param {ReplayStep} step
 * @param {string} progress Which step of how many, in words.
 * @param {string | undefined} hash Of its entry, once that has been checked.
 * @param {Failure | undefined} failure The transcript's first.
 */
export function showStep(step, progress, hash, failure) {
  put(
    "panel",
    failure &&
      step.seq >= failure.seq &&
      html("p", { class: "failure" }, `Not to be trusted: entry ${failure.seq} fails. ${failure.reason}`),
    row(
      html("h2", {}, step.title),
      step.dice.map(([number, face]) => die(`${face}`, `#${number}`)),
    ),
    step.note && html("p", {}, step.note),
    step.items.map(paragraph),
    aside(progress, step.score),
    signedRecord(step, hash),
  );
  byId("panel").scrollTop = 0;
  const { lines, shades, counters } = step.scene;
  const busy = [...lines.flatMap(({ hexes }) => hexes), ...shades.map(([hex]) => hex)];
  const settingUp = !busy.length && step.events.some(({ event }) => event === "Placed");
  board?.draw(step.scene);
  board?.reveal(settingUp ? counters.map(({ hex }) => hex) : busy, 0);
}
