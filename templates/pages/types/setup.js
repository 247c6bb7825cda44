// The types of a pad for the set-up.

/** @import { Hex } from "types/map.js" */
/** @import { PadData } from "types/pad.js" */

/** @typedef {PadData & {shop: Shop}} SetupData */

/**
 * A set of hexes, as the lengths of runs along the map's list: out, in, out and so on.
 * @typedef {string} Area
 */

/**
 * What the side may set up, from `SetupTables.data` in Python.
 * @typedef {object} Shop
 * @property {Record<string, Purse>} purses
 * @property {Record<string, Piece>} pieces
 * @property {Area[]} areas
 * @property {Limit[]} limits
 * @property {{unit: string, turns: number[]}[]} schedules Units whose turn of entry is to be chosen.
 * @property {Placement[]} sample A legal set-up.
 */

/**
 * A budget. One that is `owed` must be spent.
 * @typedef {{label: string, total: number, owed?: boolean}} Purse
 */

/**
 * The most attack strength that an area may hold.
 * @typedef {{name: string, most: number, area: Area}} Limit
 */

/** @typedef {{piece: string, hex: Hex | null}} Placement A key of `Shop.pieces`. A reserve has no hex. */

/**
 * A type of unit or marker.
 * @typedef {object} Piece
 * @property {string} code
 * @property {string} name
 * @property {string} words Its name in a `place` order.
 * @property {number} squads
 * @property {boolean} reserve It enters later, so it is not placed.
 * @property {Deal[]} offers In the order in which the judge draws on them.
 * @property {string} about
 * @property {string} [face] A marker has none.
 * @property {number} bulk
 * @property {boolean} [fills] It shares its hex with nothing.
 * @property {number} strength
 */

/**
 * One way to pay for a piece.
 * @typedef {object} Deal
 * @property {string} purse A key of `Shop.purses`.
 * @property {number} cost
 * @property {number} area Where the piece may then go: an index into `Shop.areas`.
 * @property {number} [apart] The least distance from every other piece whose offer has this.
 * @property {string | false} [single] Pieces with the same value here go one to a hex.
 * @property {boolean} [binding] No later offer can be used while this one lasts.
 * @property {boolean} [limited] The piece counts towards `Shop.limits`.
 * @property {number | null} [most] How many of the piece this purse may buy.
 */

/**
 * `line` is the draft's line that buys it, counted from 0.
 * @typedef {{piece: Piece, offer: Deal, hex: Hex | null, line: number}} Purchase
 */

export {};
