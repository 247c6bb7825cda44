// The types of the replay: the signed transcript, the embedded drawings, and the steps made of both.

/** @import { Counter, Hex, Line, MapData, Shade, Tag } from "types/map.js" */

/**
 * One line of the transcript, with the fields that the page reads. Which it has depends on its `kind`:
 * see docs/reference/transcript-format.md. A forged one can hold anything, so the checks catch errors.
 * @typedef {object} Entry
 * @property {number} [seq]
 * @property {string} [kind]
 * @property {string | null} [prev]
 * @property {string} [sig]
 * @property {number} [format]
 * @property {string} [game]
 * @property {string} [dice] Where they come from: "referee", "beacon" or "peers".
 * @property {string} [key]
 * @property {string} [side]
 * @property {string} [anchor]
 * @property {string} [link]
 * @property {string | null} [salt]
 * @property {string} [beacon]
 * @property {string} [commitment]
 * @property {string} [secret]
 * @property {string} [orders]
 * @property {number[]} [rolls]
 * @property {number[]} [faces] How many sides each die has, if not six.
 * @property {GameEvent[]} [events]
 * @property {number} [first] The first entry that an undo takes back.
 */

/**
 * One ruling, with the fields that the page reads. Which it has depends on its `event`.
 * @typedef {object} GameEvent
 * @property {string} event
 * @property {string | PlacedUnit} [unit] An id, except in a "Placed".
 * @property {Hex | null} [hex]
 * @property {Hex | null} [origin]
 * @property {string} [place]
 * @property {Hex[]} [path]
 * @property {{unit: string}[]} [shots]
 * @property {{unit: string}} [shot]
 * @property {{number: number, dice: number[]} | null} [roll] `number` counts the entry's dice from 1.
 */

/** @typedef {{id: string, hex?: Hex | null}} PlacedUnit */
/** @typedef {[number: number, face: number]} Die */

/**
 * From `render_replay` in Python.
 * @typedef {object} ReplayData
 * @property {MapData | null} map A dice table has none.
 * @property {DrawnEntry[]} entries They stop short if one could not be drawn.
 */

/** @typedef {{hash: string, note: string, steps: DrawnStep[]}} DrawnEntry */

/**
 * @typedef {object} DrawnStep
 * @property {string} title
 * @property {Item[]} items
 * @property {number} end The index of the entry's first event after this step.
 * @property {Change[]} changes
 * @property {Record<Hex, string>} marks
 * @property {string} score
 */

/** @typedef {[text: string, details: string[], quote: string, tone: Tone]} Item A paragraph of the story. */
/** @typedef {"plain" | "harm" | "warning"} Tone */

/**
 * What an event does to a counter. With no hex, the counter leaves the map.
 * @typedef {[event: number, id: string] | [event: number, id: string, hex: Hex, face: number, side: number]} Change
 */

/** @typedef {Counter & {colour?: string}} SideCounter `colour` is for the trail that it leaves. */
/** @typedef {{lines: (Line & {unit?: string})[], shades: Shade[], tags: Tag[], counters: SideCounter[]}} StepScene */

/**
 * What the page shows at one time.
 * @typedef {object} ReplayStep
 * @property {number} seq Its entry.
 * @property {string} title
 * @property {string} note
 * @property {Item[]} items
 * @property {GameEvent[]} events
 * @property {Die[]} dice
 * @property {StepScene} scene
 * @property {string} [score]
 */

/** @typedef {{seq: number, reason: string}} Failure */

/**
 * The first thing that failed, and what was not checked.
 * @typedef {{failure?: Failure, gaps: string[]}} Findings
 */

export {};
