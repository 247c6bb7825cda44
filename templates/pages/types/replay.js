// The types of the replay: the signed transcript, the embedded drawings, and the steps made of both.

/** @import { MapData } from "types/map.js" */
/** @import { DrawnStep, GameEvent, Step } from "types/steps.js" */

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
 * @property {string[]} [results] At a dice table, the cards drawn face up and the results looked up.
 * @property {Record<string, string>} [seals]
 * @property {Sealed[]} [unsealed]
 * @property {Sealed[]} [opened]
 */

/** @typedef {{seq: number, nonce: string, value: Record<string, unknown>, seal?: string}} Sealed */

/**
 * From `pbem/report/pages/replay.py`.
 * @typedef {object} ReplayData
 * @property {MapData} map
 * @property {{hash: string, steps: DrawnStep[]}[]} entries They stop short if one could not be drawn.
 * @property {Turn[]} turns
 * @property {boolean} [masked] An address or a code is blanked out, so the entries are not as signed.
 */

/**
 * A side's turn, with its first entry. The turns that share a `row`, such as "Turn 3", are listed together.
 * @typedef {[row: string, side: string, seq: number, undone: boolean]} Turn
 */

/** @typedef {Step & {seq: number}} ReplayStep `seq` is its entry. */
/** @typedef {{seq: number, reason: string}} Failure */

/**
 * What a game's replay and a dice table's each add to the checks that they share.
 * @typedef {object} OwnChecks
 * @property {Failure | null} failure The first entry that fails them.
 * @property {string[]} passed What they show, if none does.
 * @property {(seq: number) => Element} [linkTo] An entry's place in the page.
 */

/**
 * The first thing that failed, and what was not checked.
 * @typedef {{failure?: Failure, gaps: string[]}} Findings
 */

/**
 * What came of comparing the page with a report. `wrong` names the first thing that differs.
 * @typedef {{sentences: string[], wrong?: "key" | "head" | "key or head"}} Comparison
 */

export {};
