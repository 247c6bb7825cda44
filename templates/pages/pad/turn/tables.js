// The units, and the tables of steps and odds, that the judge embedded in a pad for a turn.

/** @import { Phase } from "types/answers.js" */
/** @import { Arm, TurnData } from "types/turn.js" */
import { data } from "pad/data.js";

export const turn = /** @type {TurnData} */ (data);
export const { units, walks, gunnery, missiles } = turn;
export const ownUnits = units.filter((unit) => unit.own);
export const unitsById = new Map(units.map((unit) => [unit.id, unit]));

/**
 * An "arm" is one unit's weapons of one type.
 * @type {Arm[]}
 */
export const arms = ownUnits.flatMap((unit) =>
  (unit.arms ?? []).map((arm) => ({ ...arm, unit, ...gunnery.weapons[arm.weapon] })),
);

/** @type {Phase[]} */
export const PHASES = ["movement", "fire", "second movement"];

/** The phases that this sheet can play. */
export const phases = PHASES.slice(PHASES.indexOf(data.phase), turn.uncovers ? 1 : undefined);
