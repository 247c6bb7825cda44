// Where the plan leaves each unit, after its moves and its errands.
// An "errand" is an order given by one button: to mount, to dismount, or to run the train.

/** @import { MaybeHex } from "types/map.js" */
/** @import { AnyUnit, Errand, MobileUnit, OwnUnit, Positions, Route } from "types/turn.js" */
import { grouped, lookUp, present, total } from "common/lists.js";
import { data } from "pad/data.js";
import { plan } from "pad/plan.js";
import { follow, startOfFirstMove, startOfSecondMove } from "pad/turn/routes.js";
import { ownUnits, units, unitsById } from "pad/turn/tables.js";

/** @type {(unit: OwnUnit) => Errand[]} */
export const chosenErrands = (unit) =>
  unit.errands.filter(({ group, label }) => plan.errands[`${unit.id} ${group}`] === label);

/**
 * The unit that carries this one while the moves are made, and the one that it is on after them.
 * @param {OwnUnit} unit
 * @returns {{during?: AnyUnit, after?: AnyUnit}}
 */
export function carriersOf(unit) {
  const ride = chosenErrands(unit).find(({ group }) => group === "ride");
  return {
    during: unitsById.get(ride?.early ? ride.rides : unit.riding),
    after: unitsById.get(ride ? ride.rides : unit.riding),
  };
}

/**
 * @param {AnyUnit} unit
 * @returns {unit is MobileUnit}
 */
const isMobile = (unit) => unit.own && !!unit.walk;

/** @type {Map<string, Route[]>} */
const knownRoutes = new Map(); // Every redraw asks for each unit's route many times.

/**
 * @param {AnyUnit} unit
 * @param {boolean} second Whether to give the route of the second movement phase.
 * @returns {Route | null} Null if the unit cannot move by itself.
 */
export function routeOf(unit, second) {
  if (!isMobile(unit) || carriersOf(unit).during) return null;
  const [moves, seconds] = [plan.moves[unit.id], plan.seconds[unit.id]];
  const key = JSON.stringify([unit.id, moves, seconds]);
  if (!knownRoutes.has(key)) {
    const first = follow(startOfFirstMove(unit), moves);
    knownRoutes.set(key, [first, follow(startOfSecondMove(first), seconds)]);
  }
  return lookUp(knownRoutes, key)[second ? 1 : 0];
}

/**
 * Each unit's hex after the first movement phase, or the second; null if it is then off the map or lost.
 * @param {boolean} second
 * @returns {Positions}
 */
export function positions(second = false) {
  const routes = present(ownUnits.map((unit) => routeOf(unit, second)));
  const hexes = new Map(units.map((unit) => [unit.id, unit.hex]));
  for (const route of routes) hexes.set(route.unit.id, route.hex);
  for (const id of routes.flatMap((route) => route.gone)) hexes.set(id, null);
  for (const { places = {} } of ownUnits.flatMap(chosenErrands)) {
    for (const [id, hex] of Object.entries(places)) hexes.set(id, hex);
  }
  for (const unit of ownUnits) {
    const { during, after } = carriersOf(unit);
    if (!during) continue;
    const dismounted = after ? null : routeOf(during, false)?.hex;
    hexes.set(unit.id, dismounted ?? lookUp(hexes, during.id));
  }
  return hexes;
}

/** @type {(hexes: Positions, hex: MaybeHex) => AnyUnit[]} */
export const unitsIn = (hexes, hex) => units.filter((unit) => hexes.get(unit.id) === hex);

/**
 * @param {boolean} second
 * @returns {string[]}
 */
export function stackingWarnings(second) {
  const hexes = positions(second);
  const moved = ownUnits.filter((unit) => hexes.get(unit.id) && routeOf(unit, second)?.steps.length);
  return [...grouped(moved, (unit) => hexes.get(unit.id))].flatMap(([hex, [unit]]) => {
    const here = unitsIn(hexes, hex);
    if (total(here, (one) => (one.enemy ? 0 : one.bulk)) > data.room)
      return `${hex} is too full. ${data.crowded}.`;
    return !unit.shares && here.some((one) => one.enemy)
      ? `${unit.id} may pass through ${hex}, but not stop there.`
      : [];
  });
}
