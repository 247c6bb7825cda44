// The types of steps, in which the replay and the table show what happened.

/** @import { Counter, Hex, Line, Shade, Tag } from "types/map.js" */

/**
 * One ruling, with the fields that the pages read. Which it has depends on its `event`.
 * @typedef {object} GameEvent
 * @property {string} event
 * @property {string | PlacedUnit} [unit] An id, except in a "Placed" or a "Revealed".
 * @property {Hex | null} [hex]
 * @property {Hex | null} [origin]
 * @property {string} [place] A hex, or two joined by a hyphen.
 * @property {Hex[]} [path]
 * @property {{unit: string}[]} [shots]
 * @property {{unit: string}} [shot]
 * @property {{number: number, dice: number[]} | null} [roll] `number` counts the entry's dice from 1.
 */

/** @typedef {{id: string, hex?: Hex | null}} PlacedUnit */
/** @typedef {[number: number, face: number]} Die */

/**
 * From `StepMaker.steps` in Python.
 * @typedef {object} DrawnStep
 * @property {string} title
 * @property {Item[]} items
 * @property {number} end The index of the chapter's first event after this step.
 * @property {Change[]} changes
 * @property {Record<Hex, string>} marks
 * @property {string} score
 */

/** @typedef {[text: string, details: string[], quote: string, tone: Tone]} Item A paragraph of the story. */
/** @typedef {"plain" | "harm" | "warning"} Tone */

/**
 * What an event does to a counter. With no hex, the counter leaves the map.
 * @typedef {[event: number, id: string] | [event: number, id: string, hex: Hex, face: Counter["face"], side: number]} Change
 */

/** @typedef {{lines: Line[], shades: Shade[], tags: Tag[], counters: Counter[]}} StepScene */

/**
 * What a page shows at one time.
 * @typedef {object} Step
 * @property {string} title
 * @property {Item[]} items
 * @property {Die[]} dice
 * @property {StepScene} scene
 * @property {Hex[]} focus The hexes to bring into view. It is empty if nothing happens on the map.
 * @property {GameEvent[]} events
 * @property {string} score Empty unless points decide the game.
 */

export {};
