// The replay's steps, made from the signed entries and pbem's drawings of them.

import { drawn, entries } from "replay/data.js";
import { checkPictures } from "replay/pictures.js";
/** @import { Counter } from "types/map.js" */
/** @import { Entry, Failure, ReplayStep } from "types/replay.js" */
/** @import { DrawnStep, Step } from "types/steps.js" */
import { StepScenes } from "steps/scenes.js";

/** @type {ReplayStep[]} */
export const steps = [];

/** @type {Counter[][]} */
const positions = [[]]; // before each entry that has been drawn, and after the last

/**
 * A step with nothing happening on the map.
 * @param {Pick<Step, "title" | "items" | "dice">} words
 * @returns {Step}
 */
function still(words) {
  const scene = { lines: [], shades: [], tags: [], counters: positions.at(-1) ?? [] };
  return { ...words, scene, focus: [], events: [], score: "" };
}

/**
 * @param {Entry} entry
 * @param {DrawnStep[]} drawings
 * @returns {Step[]}
 */
function stepsOf({ kind, first, events = [] }, drawings) {
  const counters = positions[kind === "undo" ? (first ?? -1) : positions.length - 1];
  checkPictures(events, drawings, counters);
  const scenes = new StepScenes(drawn.map, counters);
  const made = scenes.add(events, drawings);
  positions.push(scenes.counters);
  return made;
}

/** @returns {Failure | null} */
function addSteps() {
  for (const [seq, drawing] of drawn.entries.entries()) {
    try {
      for (const step of stepsOf(entries[seq], drawing.steps)) steps.push({ ...step, seq });
    } catch {
      return { seq, reason: "What this page shows of it is not what the entry says." };
    }
  }
  return null;
}

/** The first entry whose drawings do not agree with it. */
export const drawingFailure = addSteps();

if (drawingFailure || drawn.entries.length < entries.length || !steps.length) {
  const seq = drawingFailure?.seq ?? drawn.entries.length;
  const words = "This entry cannot be shown, so the replay stops here.";
  steps.push({ ...still({ title: `Entry ${seq}`, items: [[words, [], "", "warning"]], dice: [] }), seq });
}

/**
 * @param {number} seq
 * @returns {number} The entry's first step, or the nearest after it.
 */
export function stepOfEntry(seq) {
  const first = steps.findIndex((step) => step.seq >= seq);
  return first < 0 ? steps.length - 1 : first;
}
