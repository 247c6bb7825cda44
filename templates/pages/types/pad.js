// The types that every order pad uses: the data embedded in it, the player's plan, and its tabs.

/** @import { Child } from "common/elements.js" */
/** @import { Hex, MapData, MaybeHex, Scene, Shade, Tag } from "types/map.js" */
/** @import { Placement } from "types/setup.js" */
/** @import { Attack, Launch, Step } from "types/turn.js" */

/**
 * From `render_pad` in Python. `SetupData` and `TurnData` add to it.
 * @typedef {object} PadData
 * @property {string} game
 * @property {string} side
 * @property {string} subject Names the game and the turn. In a mailed pad it ends with the reply code.
 * @property {string} judge The address to mail the sheet to, or "".
 * @property {boolean} salt Whether this sheet may have a salt.
 * @property {"setup" | "movement" | "fire" | "second movement"} phase
 * @property {MapData} map
 * @property {Record<Hex, string>} marks A word for each hex with a known mine.
 * @property {Unit[]} units
 * @property {number} room How many squads fit in a hex.
 * @property {string} crowded The stacking limit in words.
 */

/**
 * @typedef {object} Unit
 * @property {string} id
 * @property {string} type
 * @property {boolean} own
 * @property {boolean} enemy An ally's unit is neither this nor `own`.
 * @property {Hex | null} hex
 * @property {string | null} riding Its carrier's id.
 * @property {number} face
 * @property {string} about
 * @property {number} bulk The room that it takes in a hex, in squads.
 */

/**
 * All that the player has decided.
 * @typedef {object} Plan
 * @property {Placement[]} placed
 * @property {Record<string, number>} schedule The turn on which a unit enters, by its id.
 * @property {Record<string, Step[]>} moves By unit id.
 * @property {Record<string, Step[]>} seconds The same for the second movement phase.
 * @property {Record<string, string | undefined>} errands The chosen errand's label, by "UNIT GROUP".
 * @property {Attack[]} attacks
 * @property {Launch[]} launches
 * @property {TypedLine[]} typed
 * @property {string[]} struck Lines that the pad wrote and the player deleted.
 * @property {boolean} pass
 * @property {boolean} pause
 * @property {string} salt
 * @property {string} say
 */

/**
 * A line added by hand, and the pad's line above it.
 * @typedef {{line: string, above: string | null}} TypedLine
 */

/** @typedef {{panel?: Child, shades?: Shade[]}} TabView What a tab puts in the panel and on the map. */

/**
 * @typedef {object} Tab
 * @property {string} name
 * @property {() => TabView} show
 * @property {(hex: Hex) => void} tap Hears each tap on the map.
 * @property {() => MaybeHex[]} [focus] The hexes to bring into view when the tab is opened.
 */

/**
 * What differs between a pad for the set-up and a pad for a turn.
 * @typedef {object} Stage
 * @property {Tab[]} tabs All but the Sheet tab.
 * @property {() => MaybeHex[]} focus The hexes to bring into view when the page is opened.
 * @property {(tab: Tab) => Scene & {tags: Tag[]}} scene
 * @property {() => string[]} orders
 * @property {() => (string | false)[]} warnings
 */

export {};
