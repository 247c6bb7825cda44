// The types of a pad for a turn: first the tables that Python embeds, then what the scripts make of them.

/** @import { Hex } from "types/map.js" */
/** @import { PadData, Unit } from "types/pad.js" */

/** @typedef {Omit<PadData, "units"> & TurnTables} TurnData */

/**
 * @typedef {object} TurnTables
 * @property {AnyUnit[]} units
 * @property {Walks} walks
 * @property {Record<string, Partial<Record<Hex, Contact[]>>>} contacts By `OwnUnit.contacts`.
 * @property {Gunnery} gunnery
 * @property {Missiles} missiles
 */

/** @typedef {OwnUnit | Unit & {own: false}} AnyUnit */
/** @typedef {Unit & Abilities} OwnUnit */
/** @typedef {OwnUnit & {walk: Walk, contacts: string}} MobileUnit */

/**
 * @typedef {object} Abilities
 * @property {true} own
 * @property {string} [still] Why it cannot move. It then has no `walk` or `contacts`.
 * @property {Walk} [walk]
 * @property {string} [contacts] A key of `TurnTables.contacts`.
 * @property {Errand[]} errands
 * @property {ArmData[]} arms
 * @property {boolean} shelters Its riders cannot fire.
 * @property {boolean} shares It may stop in an enemy's hex.
 */

/** @typedef {string} Pace The movement points spent, then "r" while the road bonus holds. */
/** @typedef {string} Letter Names a kind of step: a key of `Walks.kinds`. */

/**
 * From `Walks.data` in Python.
 * @typedef {object} Walks
 * @property {Pace} fresh The pace at the start of a phase.
 * @property {Record<Letter, StepKind>} kinds
 * @property {[above: string, belowBridge: string][]} grounds For each hex in the grid's order, with spaces
 *   between: the letters of the six steps out of it, clockwise from the north, or none if it is out of reach.
 * @property {{entries: Record<Hex, Letter>, exits: Partial<Record<Hex, [edge: string, Letter]>>}[]} gates
 * @property {Record<number, Partial<Record<Pace, Record<Letter, Pace>>>>} gaits By movement points and
 *   pace: the steps that can be afforded, and the pace after each.
 */

/**
 * @typedef {object} StepKind
 * @property {number} cost
 * @property {boolean} bonus It counts towards the road bonus.
 * @property {boolean} first It can only be a phase's first step.
 * @property {boolean} halts
 * @property {string | null} hazard What may happen to the unit there, as a word.
 * @property {boolean} under It ends below a bridge.
 */

/**
 * How one unit moves, from `Walks.of` in Python.
 * @typedef {object} Walk
 * @property {number} ground An index into `Walks.grounds`.
 * @property {number} gates An index into `Walks.gates`.
 * @property {number[]} points Its movement points, by the treads lost in this turn.
 * @property {number} second Its points in the second movement phase.
 * @property {Pace} pace
 * @property {boolean} under
 * @property {number} rams How many it has made in this turn.
 */

/**
 * One thing that a unit may do at an enemy's hex, from `Contacts` in Python.
 * @typedef {object} Contact
 * @property {"overrun" | "ram" | "through"} how
 * @property {string} word How a `move` order writes it.
 * @property {string} label
 * @property {boolean} enters
 * @property {boolean} ends The unit can then move no further.
 * @property {string[]} gone The units that it is sure to destroy.
 * @property {number} treads How many it costs.
 * @property {number} rams How many it counts as.
 * @property {number | null} after The number of earlier rams that bars it.
 * @property {number} stays How often an Ogre can stay in the hex and repeat it.
 * @property {boolean} under
 */

/**
 * A whole order that is offered as a button, from `errands` in Python.
 * @typedef {object} Errand
 * @property {"ride" | "run" | "speed"} group A unit takes at most one of each.
 * @property {string} label
 * @property {string[]} lines
 * @property {boolean} [early] Its lines go above the moves.
 * @property {string | null} [rides] The unit's carrier afterwards.
 * @property {Hex[]} [path]
 * @property {Record<string, Hex | null>} [places] Where it leaves each half of the train.
 */

/**
 * From `Gunnery.data` in Python. A target's index in `targets` is its "number".
 * @typedef {object} Gunnery
 * @property {Weapon[]} weapons
 * @property {Target[]} targets
 * @property {[leastStrength: number, odds: string, results: Result[]][][]} columns
 */

/** @typedef {"NE" | "D" | "X"} Result What one face of the die does: no effect, disabled or destroyed. */

/**
 * @typedef {object} Weapon
 * @property {number} attack
 * @property {number} range
 * @property {boolean} soft It hurts only soft targets.
 * @property {number[]} cannot The targets that it cannot hit at any range.
 * @property {Partial<Record<number, number>>} harm The structure points that it takes from a building.
 */

/**
 * One unit's unfired weapons of one type, from `Gunnery.arms` in Python.
 * @typedef {object} ArmData
 * @property {number} weapon An index into `Gunnery.weapons`.
 * @property {string} label
 * @property {string[]} words How a `fire` order names one of them, two of them, and so on.
 * @property {boolean} together A first tap takes them all.
 * @property {boolean} once They are antipersonnel (AP) guns, which attack any one squad once in a turn.
 * @property {Record<string, number>} strafed How many of each unit's squads they have attacked.
 * @property {Partial<Record<number, Hex[]>>} dry The hexes from which they cannot hit a target in the water.
 * @property {(Hex | null)[]} silent The hexes from which they cannot fire at all.
 */

/**
 * @typedef {object} Target
 * @property {string} name
 * @property {string} unit
 * @property {string | null} part Of an Ogre.
 * @property {boolean} blind It is face down.
 * @property {TargetGroup[]} groups What the name may mean, the largest first.
 */

/**
 * @typedef {object} TargetGroup
 * @property {Member[]} members The target and its riders. There are none if no die is rolled.
 * @property {Record<string, [squads: number, outOf: number]>} takes By unit id.
 */

/**
 * `odds` indexes `Gunnery.columns`.
 * @typedef {{name: string, defense: number, soft: boolean, odds: number}} Member
 */

/**
 * From `launchers` in Python.
 * @typedef {object} Missiles
 * @property {string[]} crawlers The units that can launch.
 * @property {number} offboard How many can come from off the map.
 * @property {Hex[]} gates Where those may enter.
 * @property {number} blast The farthest that a blast reaches.
 */

/**
 * One step of a move. It has `how` and `word` if it meets an enemy or leaves the map.
 * @typedef {{hex?: Hex, how?: Contact["how"] | "off", word?: string}} Step
 */

/**
 * A unit's steps in one movement phase, and the state that they leave it in.
 * @typedef {object} Route
 * @property {MobileUnit} unit
 * @property {Step[]} steps
 * @property {Hex | null} hex
 * @property {Pace} pace
 * @property {boolean} under
 * @property {number} rams
 * @property {number} treads How many it has lost.
 * @property {number} stays How often it has stayed in this hex to ram again.
 * @property {string[]} gone The units that it has destroyed, and itself if it is lost or has left.
 * @property {boolean} ended
 * @property {boolean} [second] It is in the second movement phase.
 * @property {string | null} [hazard]
 * @property {string} [label] For the button that takes the last step.
 */

/** @typedef {Map<string, Hex | null>} Positions Each unit's hex, by its id. */
/** @typedef {ArmData & Weapon & {unit: OwnUnit}} Arm */

/**
 * @typedef {object} Attack
 * @property {Record<string, number>} shots How many of each arm fire, by its label.
 * @property {number[]} targets The target, then its fallbacks.
 */

/**
 * A crawler's id or "offboard"; the last point is the target.
 * @typedef {{from: string, points: Hex[]}} Launch
 */

export {};
