// Drawing a turn's plan on the map: where the counters end up, their trails, and the lines of fire.

/** @import { MaybeHex, Scene, Tag } from "types/map.js" */
/** @import { Attack, OwnUnit } from "types/turn.js" */
import { MISSILE_COLOUR, SHOT_COLOUR } from "common/board.js";
import { data } from "pad/data.js";
import { plan } from "pad/plan.js";
import { forecast, legalAttacks, shotsOf } from "pad/turn/attacks.js";
import { flightOf } from "pad/turn/flights.js";
import { chosenErrands, positions, routeOf } from "pad/turn/positions.js";
import { gunnery, ownUnits, units } from "pad/turn/tables.js";

const colour = new Map(data.map.colours).get(data.side);

/** @type {(unit: OwnUnit, second: boolean) => MaybeHex[]} */
const trail = (unit, second) => (routeOf(unit, second)?.steps ?? []).map(({ hex }) => hex);

/**
 * @param {boolean} second Whether the counters stand as after the second movement phase.
 * @returns {Scene & {tags: Tag[]}}
 */
export function sceneOfPlan(second) {
  const [moved, hexes] = [positions(), positions(second)];
  const attacks = legalAttacks(moved);
  /** @type {(attack: Attack) => MaybeHex} */
  const aimedAt = (attack) => moved.get(gunnery.targets[attack.targets[0]].unit);
  /** @type {Tag[]} */
  const odds = attacks.map((attack) => [
    aimedAt(attack),
    forecast(attack, attack.targets[0])[0]?.odds ?? "fire",
  ]);
  /** @type {Tag[]} */
  const targets = plan.launches.map(({ points }) => [points.at(-1), "target"]);
  return {
    counters: units.map((unit) => ({ ...unit, hex: hexes.get(unit.id) })),
    lines: [
      ...ownUnits.map((unit) => ({ hexes: [unit.hex, ...trail(unit, false)], colour })),
      ...ownUnits.map((unit) => ({
        hexes: [moved.get(unit.id), ...trail(unit, true)],
        colour,
        kind: "second",
      })),
      ...ownUnits.flatMap((unit) =>
        chosenErrands(unit).map(({ path = [] }) => ({ hexes: [unit.hex, ...path], colour })),
      ),
      ...attacks.flatMap((attack) =>
        shotsOf(attack).map(({ arm }) => ({
          hexes: [moved.get(arm.unit.id), aimedAt(attack)],
          colour: SHOT_COLOUR,
          kind: "shot",
        })),
      ),
      ...plan.launches.map((launch) => ({ hexes: flightOf(launch, moved), colour: MISSILE_COLOUR })),
    ],
    tags: [...odds, ...targets],
  };
}
