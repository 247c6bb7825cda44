// What the player has decided so far, and how it is changed and undone.

/** @import { Plan } from "types/pad.js" */
import { loadDraft, saveDraft } from "pad/draft.js";
import { redraw } from "pad/redraw.js";

/** @type {() => Plan} */
const emptyPlan = () => ({
  placed: [],
  schedule: {},
  moves: {},
  seconds: {},
  errands: {},
  attacks: [],
  launches: [],
  typed: [],
  struck: [],
  pass: false,
  pause: false,
  salt: "",
  say: "",
});

/** @type {Plan} */
export const plan = { ...emptyPlan(), ...loadDraft() };
/** @type {string[]} */
const earlierPlans = [];

/**
 * Makes an edit that can be undone, then saves and shows it.
 * @param {() => void} edit
 */
export function change(edit) {
  const before = JSON.stringify(plan);
  edit();
  if (JSON.stringify(plan) !== before) earlierPlans.push(before);
  saveDraft(plan);
  redraw();
}

/** @type {() => void} */
export const startAgain = () => change(() => Object.assign(plan, emptyPlan()));

/** @type {() => boolean} */
export const canUndo = () => earlierPlans.length > 0;

/** @returns {void} */
export function undo() {
  const earlier = earlierPlans.pop();
  if (!earlier) return;
  Object.assign(plan, JSON.parse(earlier));
  saveDraft(plan);
  redraw();
}
