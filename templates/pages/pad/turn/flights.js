// The path of a cruise missile through its waypoints.

/** @import { Position } from "pad/turn/position.js" */
/** @import { Hex } from "types/map.js" */
import { last, present } from "common/lists.js";
import { grid } from "pad/data.js";
import { missiles } from "pad/turn/tables.js";

export const OFFBOARD = "offboard";

/**
 * Where a missile could still come from: the crawlers' ids, and `OFFBOARD`.
 * @param {Position} position
 * @returns {string[]}
 */
export function sources({ flights, hexes, carriers }) {
  /** @type {(source: string) => number} */
  const used = (source) => flights.filter(({ from }) => from === source).length;
  const crawlers = missiles.crawlers.filter((id) => hexes.get(id) && !carriers.get(id) && !used(id));
  const all = present([...crawlers, used(OFFBOARD) < missiles.offboard && OFFBOARD]);
  return flights.length < missiles.most ? all : [];
}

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
 * Every hex of the flight, from the crawler's or the nearest way in. It is empty if there is no such flight.
 * @param {Position} position
 * @param {string} from
 * @param {Hex[]} points The last is the target.
 * @returns {Hex[]}
 */
export function flightOf(position, from, points) {
  const [first] = points;
  if (!first || !points.every((hex) => grid.centres.has(hex)) || !sources(position).includes(from)) return [];
  const gates = missiles.gates.toSorted((a, b) => grid.distance(a, first) - grid.distance(b, first));
  const path = [position.hexes.get(from) ?? gates[0]];
  for (const point of points) path.push(...leg(path, point));
  return last(path) === last(points) && (from === OFFBOARD || path.length > 1) ? path : [];
}

/**
 * Each bend is written as a waypoint, so that the judge's straight legs are just the path that was drawn.
 * @param {string} from
 * @param {Hex[]} path
 * @returns {string}
 */
export function launchLine(from, path) {
  /** @type {(n: number) => number} */
  const heading = (n) => grid.neighbours(path[n]).indexOf(path[n + 1]);
  const via = path.slice(0, -1).filter((_, n) => (n ? heading(n - 1) !== heading(n) : from === OFFBOARD));
  return `launch ${from}${via.length ? ` via ${via.join(" ")}` : ""} at ${last(path)}`;
}

/**
 * Follows a `launch` line, and returns whether it could.
 * @param {Position} position
 * @param {string} line
 * @returns {boolean}
 */
export function followLaunch(position, line) {
  const [, from, ...points] = line.split(" ").filter((word) => word !== "via" && word !== "at");
  const hexes = flightOf(position, from, points);
  if (!hexes.length || launchLine(from, hexes) !== line) return false;
  position.relyOn(from, ...hexes);
  position.flights.push({ from, hexes });
  position.paths.push({ hexes, kind: "missile" });
  position.tags.set(last(hexes), "missile");
  return true;
}
