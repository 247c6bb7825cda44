// The types of a dice table's page and of its log. The Python that each names explains the fields.

/**
 * `LogThrow` in pbem/report/pages/dice_log.py.
 * @typedef {object} Throw
 * @property {string} dice
 * @property {number[]} rolls
 * @property {[text: string, kind: "die" | "hit" | "dropped" | "plain"][]} working
 * @property {string} outcome
 */

/**
 * `LogRow`, in the same file. A field that would be empty is left out.
 * @typedef {object} Row
 * @property {number} seq
 * @property {string} verb
 * @property {string} text
 * @property {string} [side]
 * @property {string} [quote]
 * @property {string[]} [details]
 * @property {string[]} [cards]
 * @property {number} [number]
 * @property {string} [dice]
 * @property {Throw[]} [throws]
 * @property {string} [outcome]
 * @property {boolean} [looked_up]
 * @property {string[]} [secrets]
 */

/** @typedef {[name: string, written: string]} Card */

/**
 * `SeenDeck` in pbem/web/dice_seat.py.
 * @typedef {{name: string, words: string, left: number, face_up: Card[], hand: Card[]}} Deck
 */

/**
 * `SeenResultTable`, in the same file.
 * @typedef {{name: string, dice: string, columns: string[], rows: string[][]}} ResultTable
 */

/**
 * `DiceSeat`, in the same file.
 * @typedef {object} DiceSeat
 * @property {string} game
 * @property {string} side
 * @property {string[]} sides
 * @property {string} head
 * @property {number} entries
 * @property {string} key
 * @property {string[]} dice
 * @property {boolean} over
 * @property {string | null} halt
 * @property {[side: string, due: number] | null} waiting
 * @property {boolean} wants_salt
 * @property {Deck[]} decks
 * @property {ResultTable[]} result_tables
 * @property {Record<string, string[]>} named_dice
 * @property {Row[]} log
 */

export {};
