// The types of a pad for a turn: first the tables that Python embeds, then what the scripts make of them.

/** @import { Hex } from "types/map.js" */
/** @import { PadData, Unit } from "types/pad.js" */

/** @typedef {Omit<PadData, "units"> & TurnTables} TurnData */

/**
 * From `turn_tables` in Python.
 * @typedef {object} TurnTables
 * @property {Piece[]} units
 * @property {Walks} walks
 * @property {Record<string, Partial<Record<Hex, Contact[]>>>} contacts By `Piece.contacts`.
 * @property {Gunnery} gunnery
 * @property {Missiles} missiles
 * @property {boolean} spills An attack may hit the other units in its hex.
 * @property {boolean} uncovers The turn stops after its moves, when the enemy's camouflage comes off.
 * @property {Hex[]} front The hexes around the place where the reader is nearest to an enemy.
 * @property {string} tread The game's word for one.
 */

/** @typedef {Unit & Abilities} Piece */

/**
 * Only the reader's units have any.
 * @typedef {object} Abilities
 * @property {string} [still] Why it cannot move. It then has no `walk` or `contacts`.
 * @property {Walk} [walk]
 * @property {string} [contacts] A key of `TurnTables.contacts`.
 * @property {Errand[]} [errands]
 * @property {Run} [drift] What a train does with no order.
 * @property {ArmData[]} [arms]
 * @property {Place[]} [silent] Where it cannot fire, unless it rides there.
 * @property {boolean} [under] It is below a bridge.
 * @property {boolean} [afoot] It is infantry, which can fire as it rides.
 * @property {boolean} [shelters] Its riders cannot fire.
 * @property {boolean} [hauls] Its riders take no room in the hex.
 * @property {boolean} [shares] It may stop in an enemy's hex.
 * @property {boolean} [moved] In a sheet that paused.
 * @property {boolean} [risky] It has yet to roll for the terrain that it is in.
 */

/** @typedef {string} Place A hex, and then "~" for the water below its bridge. */
/** @typedef {string} Pace The movement points spent, then "r" while the road bonus holds. */
/** @typedef {string} Letter Names a kind of step: a key of `Walks.kinds`. */

/**
 * From `MoveTables.data` in Python.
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
 * @property {boolean} halts
 * @property {string | null} hazard What may happen to the unit there, as a word.
 * @property {boolean} under It ends below a bridge.
 */

/**
 * How one unit moves, from `MoveTables.of` in Python.
 * @typedef {object} Walk
 * @property {number} ground An index into `Walks.grounds`.
 * @property {number} gates An index into `Walks.gates`.
 * @property {number[]} points Its movement points, by the treads lost in this turn.
 * @property {number} second Its points in the second movement phase.
 * @property {Pace} pace
 * @property {number} rams How many it has made in this turn.
 */

/**
 * One thing that a unit may do at an enemy's hex, from `EnemyHexTables` in Python.
 * @typedef {object} Contact
 * @property {"overrun" | "ram" | "through"} how
 * @property {string} verb
 * @property {boolean} under
 * @property {boolean} [stays] It is done from within the hex.
 * @property {boolean} [bare] A `move` order only names the hex.
 * @property {boolean} [enters]
 * @property {boolean} [ends] The unit can then move no further.
 * @property {boolean} [lost] It destroys the unit.
 * @property {boolean} [risky] What becomes of the unit depends on a die.
 * @property {boolean} [open] What becomes of the enemy depends on a die.
 * @property {boolean} [sheds] The unit's riders get off.
 * @property {boolean} [wears] The hex's targets go on to their next `stages`.
 * @property {string[]} [kills]
 * @property {Record<string, number>} [knocks] The treads that it takes from each enemy.
 * @property {number} [treads] How many it costs.
 * @property {number} [rams] How many it counts as.
 * @property {number} [after] The number of earlier rams that bars it.
 */

/**
 * A whole order that is offered as a button, from `order_buttons` in Python.
 * @typedef {object} Errand
 * @property {string} label
 * @property {string[]} lines
 * @property {string[]} needs Like the unit itself if it `rides`, none of these may have had an order.
 * @property {string[]} uses
 * @property {string | null} [rides] The unit's carrier afterwards.
 * @property {number} [share] The part of the carrier's free room that it takes.
 * @property {Run} [run]
 */

/**
 * @typedef {object} Run
 * @property {Hex[]} path
 * @property {Record<string, Hex | null>} places Where it leaves each half of the train.
 * @property {boolean} risky
 * @property {boolean} wrecked
 * @property {string} fault Why the judge would refuse it, or "".
 */

/**
 * From `FireTables.data` in Python. A target's index in `targets` is its "number".
 * @typedef {object} Gunnery
 * @property {Weapon[]} weapons
 * @property {Target[]} targets
 * @property {[leastStrength: number, odds: string, faces: string][][]} columns
 */

/**
 * @typedef {object} Weapon
 * @property {number} attack
 * @property {number} range
 * @property {boolean} soft It is an AP gun, which hurts only soft targets, and attacks each once in a turn.
 * @property {boolean} scarce It is a missile.
 * @property {boolean} risky It may be shot down.
 * @property {number[]} cannot The targets that it cannot hit at any range.
 * @property {Partial<Record<number, number>>} harm The structure points that it takes from a building.
 */

/**
 * One unit's unfired weapons of one type, from `FireTables.arms` in Python.
 * @typedef {object} ArmData
 * @property {number} weapon An index into `Gunnery.weapons`.
 * @property {string} [name] For one of an Ogre's weapons.
 * @property {string[]} words How a `fire` order names one of them, two of them, and so on.
 * @property {Record<string, number>} [strafed] How many of each unit's squads they have attacked.
 * @property {Partial<Record<number, Place[]>>} [dry] Where they cannot hit a target in the water from.
 */

/**
 * @typedef {object} Target
 * @property {string} name As a `fire` order has it.
 * @property {string} unit
 * @property {string} [part] Of an Ogre, for a button.
 * @property {string} [words] For that part, in full.
 * @property {boolean} [treads]
 * @property {number} left How many hits, treads or structure points it can take.
 * @property {boolean} [blind] It is face down.
 * @property {boolean} [tough] Even a sure hit has a result that the pad cannot know.
 * @property {boolean} [scars] Fire at it may change the ground.
 * @property {TargetGroup[][]} stages By how often an Ogre has driven over its hex: what the name may mean,
 *   the largest group first.
 */

/**
 * @typedef {object} TargetGroup
 * @property {[defense: number, soft: number, column: number][]} members The target and its riders. There are
 *   none if no die is rolled. `column` indexes `Gunnery.columns`.
 * @property {Record<string, [squads: number, outOf: number]>} takes By unit id.
 */

/**
 * From `launchers` in Python.
 * @typedef {object} Missiles
 * @property {string[]} crawlers The units that can launch.
 * @property {number} offboard How many can come from off the map.
 * @property {number} most Launches in a turn.
 * @property {Hex[]} gates Where those from off the map may enter.
 * @property {number} blast The farthest that a blast reaches.
 */

/**
 * How far a unit has got in a movement phase, and the steps that it is yet to be ordered to take.
 * @typedef {object} Route
 * @property {Piece} unit
 * @property {Hex | null} hex
 * @property {Pace} pace
 * @property {boolean} under
 * @property {number} rams
 * @property {number} treads How many it has lost.
 * @property {boolean} [ended]
 * @property {string | null} [hazard]
 * @property {Step[]} steps
 */

/**
 * It has a `way` if it meets an enemy, and no hex if it leaves the map.
 * @typedef {{word: string, hex?: Hex, way?: Contact}} Step
 */

/** @typedef {ArmData & Weapon & {unit: Piece}} Arm */

/** @typedef {Map<Arm, number>} Shots How many of each arm fire. */

/**
 * `targets` are the target and then its fallbacks.
 * @typedef {{shots: Shots, targets: Target[]}} Attack
 */

/**
 * A line that the pad has followed.
 * @typedef {object} Entry
 * @property {number[]} lines One, or more for an errand.
 * @property {string} phase
 * @property {string[]} units Those that it moves.
 * @property {boolean} doubtful It depends on an earlier die.
 * @property {string} [odds] For an attack.
 */

export {};
