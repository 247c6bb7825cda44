// Lets any module ask for the pad to be redrawn, without importing the module that draws it.

import { byId } from "common/page.js";

/** @type {() => void} */
let draw = () => {};

/** @param {() => void} drawPad */
export function onRedraw(drawPad) {
  draw = drawPad;
}

/** @returns {void} */
export function redraw() {
  draw();
}

/**
 * For when the panel has a new subject.
 * @returns {void}
 */
export function redrawFromTop() {
  draw();
  byId("panel").scrollTop = 0;
}
