// The path of a cruise missile through its waypoints.

/** @import { Hex } from "types/map.js" */
/** @import { Launch, Positions } from "types/turn.js" */
import { last } from "common/lists.js";
import { grid } from "pad/data.js";
import { plan } from "pad/plan.js";

export const OFFBOARD = "offboard";

/**
 * A shortest way on from the path's end that does not cross it. It is empty if there is none.
 * @param {Hex[]} path
 * @param {Hex} goal
 * @returns {Hex[]}
 */
function leg(path, goal) {
  /** @type {Map<Hex, Hex | null>} */
  const cameFrom = new Map(path.map((hex) => [hex, null]));
  const queue = [last(path)];
  for (const here of queue) {
    for (const hex of grid.neighbours(here)) {
      if (!hex || cameFrom.has(hex)) continue;
      cameFrom.set(hex, here);
      queue.push(hex);
    }
    if (cameFrom.has(goal)) break;
  }
  const hexes = [goal];
  for (let hex = cameFrom.get(goal); hex; hex = cameFrom.get(hex)) hexes.unshift(hex);
  return hexes.slice(1);
}

/**
 * Every hex of the flight, from the crawler's. It is empty if a later move has put the target out of reach.
 * @param {Launch} launch
 * @param {Positions} hexes
 * @returns {Hex[]}
 */
export function flightOf({ from, points }, hexes) {
  const [start, waypoints] = from === OFFBOARD ? [points[0], points.slice(1)] : [hexes.get(from), points];
  if (!start) return [];
  const path = [start];
  for (const point of waypoints) path.push(...leg(path, point));
  return last(path) === points.at(-1) && (from === OFFBOARD || path.length > 1) ? path : [];
}

/** @type {(hexes: Positions) => Launch[]} */
export const legalLaunches = (hexes) => plan.launches.filter((launch) => flightOf(launch, hexes).length);
