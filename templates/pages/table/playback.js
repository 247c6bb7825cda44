// Playing steps back on the board, and showing the result of the player's own roll.

/** @import { Board } from "common/board.js" */
/** @import { Child } from "common/elements.js" */
/** @import { SeenStep } from "types/seat.js" */
/** @import { Step } from "types/steps.js" */
import { html, put } from "common/elements.js";
import { buttonById, byId, makePanelTall, prefersStillness } from "common/page.js";
import { pips } from "common/widgets.js";
import { DOUBLE_TAP_MS } from "panels/dialogs.js";
import { stepWords } from "steps/words.js";

const STEP_MS = 1000;
const WAIT_MS = 100; // between looks for a step that has yet to come
const MS_A_LETTER = 13;
const LONGEST_MS = 3200;
const CARD_SHARE = 0.25; // of the map's height
const LEAST_SCALE = 0.38;

export let skipPlayback = () => {};

/** @type {(step: Step) => Child} */
export const withDice = (step) => [
  step.dice.length > 0 &&
    html(
      "span",
      { class: "dice" },
      step.dice.map(([, face]) => pips(face)),
    ),
  html("div", {}, stepWords(step)),
];

/**
 * Shows each step for a moment, unless the player takes over. It resolves when the last is done with.
 * @param {Board} board
 * @param {SeenStep[]} steps The caller may add to these for as long as more are `coming`.
 * @param {() => boolean} coming
 * @returns {Promise<void>}
 */
export function playBack(board, steps, coming = () => false) {
  if (!steps.length) return Promise.resolve();
  const began = performance.now();
  return new Promise((resolve) => {
    let [at, timer, running] = [0, 0, !prefersStillness()];
    const finish = () => {
      clearTimeout(timer);
      swap("playback", "desk");
      board.onTap = tapped;
      skipPlayback = () => {};
      resolve();
    };
    /** @type {(wanted: number) => void} */
    const show = (wanted) => {
      clearTimeout(timer);
      if (wanted >= steps.length && coming()) {
        put("step-count", "The computer is thinking\u2026");
        timer = setTimeout(() => show(wanted), WAIT_MS);
        return;
      }
      if (wanted >= steps.length) return finish();
      at = Math.max(0, wanted);
      const step = steps[at];
      put("step-title", step.title);
      put(
        "step-count",
        coming() ? `Step ${at + 1}` : `${at + 1} of ${steps.length}`,
        step.score && `. ${step.score}`,
      );
      put("told", withDice(step));
      put("step-on", running ? "Pause" : "Next");
      buttonById("step-back").disabled = !at;
      board.counters.stand(step.before);
      board.draw(step.scene);
      board.reveal(step.focus, LEAST_SCALE);
      const reading = STEP_MS + MS_A_LETTER * byId("told").textContent.length;
      if (running) timer = setTimeout(goOn, Math.min(reading, LONGEST_MS));
    };
    // A page that nobody is looking at waits for them.
    const goOn = () => {
      if (document.hidden || document.querySelector("dialog[open]")) timer = setTimeout(goOn, STEP_MS);
      else show(at + 1);
    };
    /** @type {(id: string, act: () => void) => void} */
    const on = (id, act) => {
      byId(id).onclick = () => performance.now() - began > DOUBLE_TAP_MS && act();
    };
    const tapped = board.onTap;
    board.onTap = () => performance.now() - began > DOUBLE_TAP_MS && show(at + 1);
    on("skip", finish);
    skipPlayback = finish;
    on("step-back", () => {
      running = false;
      show(at - 1);
    });
    on("step-on", () => {
      if (!running) return show(at + 1);
      running = false;
      clearTimeout(timer);
      put("step-on", "Next");
    });
    hideResult();
    makePanelTall(false);
    swap("desk", "playback");
    show(0);
  });
}

/**
 * @param {string} from
 * @param {string} to
 */
function swap(from, to) {
  const focused = byId(from).contains(document.activeElement);
  [byId(from).hidden, byId(to).hidden] = [true, false];
  if (focused) byId(to === "desk" ? "window" : "skip").focus({ preventScroll: true });
}

/**
 * Lays a step's dice and words over the top of the map, or over its foot if they would hide less there.
 * @param {Board} board
 * @param {Step} step
 */
export function showResult(board, step) {
  const rows = board.grid.points(step.focus).map(({ y }) => board.viewport.shareDown(y));
  const hidden = [rows.filter((row) => row < CARD_SHARE), rows.filter((row) => row > 1 - CARD_SHARE)];
  put("result", withDice(step));
  put("pointed", byId("result").textContent);
  byId("result").classList.toggle("low", hidden[0].length > hidden[1].length);
  byId("result").hidden = false;
  byId("result").onclick = hideResult;
}

/** @returns {void} */
export function hideResult() {
  byId("result").hidden = true;
}
