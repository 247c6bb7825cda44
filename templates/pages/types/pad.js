// The types that every order pad uses: the data embedded in it, and what it makes of a draft.

/** @import { Answer, Block, Choice, Phase, Question } from "types/answers.js" */
/** @import { Hex, MapData } from "types/map.js" */

/**
 * From `render_pad` in Python. `SetupData` and `TurnData` add to it.
 * @typedef {object} PadData
 * @property {string} game
 * @property {string} side
 * @property {string} mark Tells this position from any other.
 * @property {string} subject Names the game and the turn. In a mailed pad it ends with the reply code.
 * @property {string} judge The address to mail the sheet to, or "".
 * @property {boolean} salt Whether this sheet may have a salt.
 * @property {Phase} phase
 * @property {MapData} map
 * @property {{words: string[], numbers: number[]}} terrain Each hex's words, in the grid's order.
 * @property {Record<Hex, string>} marks A word for each hex with a known mine.
 * @property {Unit[]} units
 * @property {number} room How many squads fit in a hex.
 * @property {string} crowded The stacking limit in words.
 * @property {string[]} unknown The game's options that the pad does not follow.
 */

/**
 * From `shown_unit` in Python.
 * @typedef {object} Unit
 * @property {string} id
 * @property {string} name
 * @property {boolean} own
 * @property {boolean} enemy An ally's unit is neither this nor `own`.
 * @property {Hex | null} hex
 * @property {string | null} riding Its carrier's id.
 * @property {string} face
 * @property {string} brief
 * @property {Block[]} about
 * @property {number} bulk The room that it takes in a hex, in squads.
 */

/**
 * A part of an answer. The lists may have gaps.
 * @typedef {Partial<Omit<Answer, "blocks" | "main">> & {blocks?: Maybe<Block>[], main?: Maybe<Choice>}} Offer
 */

/**
 * @template T
 * @typedef {T | false | null | undefined | ""} Maybe
 */

/**
 * What the pad makes of a draft.
 * @typedef {object} Reading
 * @property {string[]} lines
 * @property {number[]} unread The lines that it cannot follow, counted from 0.
 */

/**
 * What differs between a pad for the set-up and a pad for a turn.
 * @typedef {object} Stage
 * @property {(question: Question) => Offer} offer
 * @property {(lines: string[]) => Reading & {warnings: string[], doubts: string[]}} review
 *   `doubts` are the lines that depend on a die.
 * @property {Hex[]} focus The hexes to bring into view when the page is opened.
 */

export {};
