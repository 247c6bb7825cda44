// The type of a player's seat, as in pbem/web/seat.py, which explains each field.

/** @import { Words } from "types/answers.js" */
/** @import { Counter, Hex, MapData } from "types/map.js" */
/** @import { DrawnStep, GameEvent, Step } from "types/steps.js" */

/**
 * @typedef {object} Seat
 * @property {string} game
 * @property {string} side
 * @property {string} scenario
 * @property {Record<string, string>} players
 * @property {string} head
 * @property {number} entries
 * @property {string} mark
 * @property {string} headline
 * @property {boolean} awaited
 * @property {string | null} result
 * @property {string | null} halt
 * @property {string | null} deadline
 * @property {boolean} computer_plays
 * @property {boolean} may_hint
 * @property {boolean} has_secrets
 * @property {boolean} wants_salt
 * @property {Words[]} news
 * @property {Words[]} score
 * @property {[side: string, text: string][]} talk
 * @property {[act: string, words: string][]} acts
 * @property {string[]} dice
 * @property {string | null} key
 * @property {MapData} map
 * @property {Hex[]} front
 * @property {string} ground
 * @property {string | null} board
 * @property {Record<string, string>} faces
 * @property {Counter[]} before
 * @property {{seq: number, own: boolean, events: GameEvent[], steps: DrawnStep[]}[]} told
 */

/**
 * A step, with the entry that it belongs to and the counters before it.
 * @typedef {Step & {seq: number, own: boolean, before: Counter[]}} SeenStep
 */

export {};
