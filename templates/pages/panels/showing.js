// Showing an answer: its scene on the board, its blocks in the panel, and its choices on the bar.

/** @import { Board } from "common/board.js" */
/** @import { Child } from "common/elements.js" */
/** @import { Answer, Choice } from "types/answers.js" */
/** @import { Hex } from "types/map.js" */
import { MISSILE_COLOUR, SHOT_COLOUR } from "common/board.js";
import { put } from "common/elements.js";
import { buttonById, byId } from "common/page.js";

const LONG_SUBTITLE = 42; // characters
const NEAR = 4; // the hexes around a unit that are brought into view with it

/**
 * @param {Board} board
 * @param {Answer} answer
 * @param {string} colour Of the reader's moves.
 */
export function showScene(board, { faces, shades, paths, counters, tags }, colour) {
  const colours = { move: colour, second: colour, shot: SHOT_COLOUR, missile: MISSILE_COLOUR };
  board.addFaces(faces);
  board.draw({
    shades: Object.entries(shades),
    lines: paths.map((path) => ({ ...path, colour: colours[path.kind] })),
    counters,
    tags: Object.entries(tags),
  });
}

/**
 * Brings what matters into view, big enough for a finger.
 * @param {Board} board
 * @param {Answer} answer
 * @param {Hex | null | undefined} tapped The map stays where it is if it can, unless this is undefined.
 */
export function frame(board, { focus, taps, shades }, tapped) {
  const open = Object.keys(shades).filter((hex) => shades[hex] === "open");
  if (tapped !== undefined || !focus.length) {
    // After a tap, the nearest open hex stands for them all. It may be out of sight, once an area is full.
    /** @type {(hex: Hex) => number} */
    const far = (hex) => board.grid.distance(hex, tapped ?? hex);
    const some = tapped ? open.toSorted((a, b) => far(a) - far(b)).slice(0, 1) : open;
    board.viewport.comeCloser(board.grid.points(focus.length ? focus : some));
    return;
  }
  const near = Object.keys(taps).filter((hex) => board.grid.distance(hex, focus[0]) <= NEAR);
  board.reveal(focus.length === 1 ? [...focus, ...near] : focus);
  board.point(focus[0]);
}

/**
 * @param {string} title
 * @param {string} subtitle
 * @param {Child} contents
 * @param {boolean} same It is the same panel with other settings, so it keeps its scrolling and its focus.
 */
export function showPanel(title, subtitle, contents, same) {
  const panel = byId("panel");
  /** @type {(selector: string) => HTMLElement[]} */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...panel.querySelectorAll(selector)]);
  const focused = all("button").findIndex((one) => one.matches(":focus"));
  const [top, lefts] = [panel.scrollTop, all(".strip").map((strip) => strip.scrollLeft)];
  put("title", title);
  put("subtitle", subtitle);
  byId("subtitle").classList.toggle("long", subtitle.length > LONG_SUBTITLE);
  put("panel", contents);
  panel.scrollTop = same ? top : 0;
  for (const [n, strip] of all(".strip").entries()) {
    const on = strip.querySelector('[aria-pressed="true"]');
    const hidden = on instanceof HTMLElement && on.offsetLeft + on.offsetWidth > strip.clientWidth;
    strip.scrollLeft = same ? (lefts[n] ?? 0) : hidden ? on.offsetLeft - strip.clientWidth / 2 : 0;
  }
  if (focused >= 0) ((same && all("button")[focused]) || byId("window")).focus({ preventScroll: true });
}

/**
 * At most one button is green: the one that sends, or the way on when nothing is left to do.
 * @param {Choice | null} main
 * @param {Choice | null} end
 * @param {boolean} resting Nothing is in hand.
 */
export function showBar(main, end, resting) {
  label("main", main, main?.tone === "harm" ? "bad" : main?.sends || main?.tone === "go" ? "go" : "");
  label("end", end, resting && !main && !end?.off && !end?.warnings?.length ? "go" : "");
}

/**
 * @param {string} id
 * @param {Choice | null} choice
 * @param {string} look
 */
function label(id, choice, look) {
  const button = buttonById(id);
  put(id, choice?.label);
  button.disabled = !choice;
  button.className = look;
  button.setAttribute("aria-disabled", `${!!choice?.off}`);
}
