// The types of the map, which every page uses. This folder holds only types, and no page includes it.

/** @typedef {string} Hex Its number, such as "0507". */
/** @typedef {Hex | null | undefined} MaybeHex Anything but a hex stands for "not on the map". */
/** @typedef {{x: number, y: number}} Point In the map's own units. */

/**
 * From `BoardDrawing.data` in Python.
 * @typedef {object} MapData
 * @property {[name: string, firstRow: number, x: number, y: number, length: number][]} columns
 * @property {number} width
 * @property {number} height
 * @property {[side: string, colour: string][]} colours
 */

/**
 * A class in board.css.
 * @typedef {"open" | "risky" | "foe" | "target" | "chosen" | "helper" | "blast" | "limit" | "reach" | "fire"} ShadeKind
 */

/** @typedef {[hex: MaybeHex, kind: ShadeKind]} Shade */
/** @typedef {[hex: MaybeHex, words: string]} Tag */
/** @typedef {{hexes: MaybeHex[], colour?: string, kind?: string}} Line `kind` is a class in board.css. */
/** @typedef {{id: string, hex: MaybeHex, face?: string, spent?: boolean}} Counter `face` is a drawing's id. */

/**
 * All that is drawn over the terrain.
 * @typedef {{shades?: Shade[], lines?: Line[], counters?: Counter[], tags?: Tag[]}} Scene
 */

export {};
