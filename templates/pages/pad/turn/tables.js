// The units, and the tables of steps and odds, that the judge embedded in a pad for a turn.

/** @import { AnyUnit, TurnData } from "types/turn.js" */
import { data } from "pad/data.js";

export const { units, walks, contacts, gunnery, missiles } = /** @type {TurnData} */ (data);
export const ownUnits = units.filter((unit) => unit.own);
/** @type {Map<string | null | undefined, AnyUnit>} */
export const unitsById = new Map(units.map((unit) => [unit.id, unit]));
