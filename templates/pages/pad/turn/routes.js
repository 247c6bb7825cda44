// Finding where a unit can go. Every cost and limit comes from the judge's tables; none is worked out here.

/** @import { Position } from "pad/turn/position.js" */
/** @import { Hex } from "types/map.js" */
/** @import { Letter, Pace, Piece, Route, Step } from "types/turn.js" */
import { last } from "common/lists.js";
import { data, grid } from "pad/data.js";
import { turn, units, walks } from "pad/turn/tables.js";

const STAY = "a"; // The kind of step that it is to stay and attack again.
const enemies = units.filter((unit) => unit.enemy);
const grounds = walks.grounds.map((levels) =>
  levels.map((rows) => new Map(rows.split(" ").map((letters, number) => [grid.hexes[number], letters]))),
);

/**
 * @param {Position} position
 * @param {Piece} unit
 * @returns {Route}
 */
export function routeOf(position, unit) {
  const { walk, hex, under = false } = unit;
  const pace = position.phase === data.phase && walk ? walk.pace : walks.fresh;
  return (
    position.routes.get(unit.id) ?? { unit, hex, under, pace, rams: walk?.rams ?? 0, treads: 0, steps: [] }
  );
}

/**
 * The route with each legal next step added.
 * @param {Position} position
 * @param {Route} route
 * @returns {Generator<Route>}
 */
export function* onward(position, route) {
  const { unit, hex: here, treads } = route;
  const { walk, id } = unit;
  if (!walk || route.ended || position.phase === "fire" || position.gone.has(id) || position.carrier(id))
    return;
  const points = position.phase === "movement" ? (walk.points[treads] ?? 0) : walk.second;
  /** @type {Record<Letter, Pace>} */
  const paces = walks.gaits[points]?.[route.pace] ?? {};
  const { entries, exits } = walks.gates[walk.gates];
  /** @type {(letter: Letter, step: Step, more: Partial<Route>) => Route} */
  const after = (letter, step, more) => ({
    ...route,
    pace: paces[letter],
    steps: [...route.steps, step],
    ...more,
  });
  const letters = here ? [...(grounds[walk.ground][+route.under].get(here) ?? "")] : [];
  /** @type {[Hex | undefined, Letter][]} */
  const steps = here
    ? [...grid.neighbours(here), here].map((hex, facing) => [hex, hex === here ? STAY : letters[facing]])
    : Object.entries(entries);
  for (const [hex, letter] of steps) {
    if (!hex || !paces[letter]) continue;
    const stays = hex === here;
    const { under, halts, hazard } = stays ? { ...route, halts: false } : walks.kinds[letter];
    const moved = { hex, under, ended: halts, hazard };
    if (!enemies.some((one) => one.hex === hex && !position.gone.has(one.id))) {
      if (!stays) yield after(letter, { hex, word: hex }, moved);
      continue;
    }
    for (const way of turn.contacts[unit.contacts ?? ""][hex] ?? []) {
      const barred = route.rams >= (way.after ?? Infinity) || !(here || way.enters);
      if (barred || way.under !== under || !!way.stays !== stays) continue;
      yield after(
        letter,
        { hex, way, word: way.bare ? hex : `${way.how} ${hex}` },
        {
          ...(way.enters && moved),
          ended: way.ends || (way.enters && halts),
          rams: route.rams + (way.rams ?? 0),
          treads: treads + (way.treads ?? 0),
        },
      );
    }
  }
  const [edge, letter = ""] = exits[here ?? ""] ?? [];
  if (paces[letter]) yield after(letter, { word: `off ${edge}` }, { hex: null, ended: true });
}

/** @type {(position: Position, unit: Piece) => boolean} */
export const canMove = (position, unit) => !onward(position, routeOf(position, unit)).next().done;

/** @type {(route: Route) => boolean} */
export const isMined = ({ steps }) => steps.some(({ hex }) => hex && data.marks[hex]);

/**
 * The best route to each free hex, and to each way of meeting an enemy or leaving the map. The best avoids
 * hazards, then mines, and then spends least.
 * @param {Position} position
 * @param {Piece} unit
 * @returns {Route[]}
 */
export function bestRoutes(position, unit) {
  const start = routeOf(position, unit);
  /** @type {Map<string, Route>} */
  const best = new Map();
  /** @type {Set<string>} */
  const seen = new Set();
  /** @type {(route: Route) => number} */
  const cost = (route) =>
    (route.hazard ? 1000 : 0) +
    (isMined(route) ? 100 : 0) +
    2 * parseInt(route.pace, 10) +
    (route.ended ? 1 : 0);
  const queue = [{ cost: 0, route: start }];
  for (let head = queue.shift(); head; head = queue.sort((a, b) => a.cost - b.cost).shift()) {
    for (const route of onward(position, head.route)) {
      const { word, way, hex } = last(route.steps);
      const rival = best.get(word);
      if ((way || hex !== start.hex) && (!rival || cost(route) < cost(rival))) best.set(word, route);
      const state = `${hex} ${route.under} ${route.pace} ${route.ended}`;
      if (way || seen.has(state)) continue;
      seen.add(state);
      queue.push({ cost: cost(route), route });
    }
  }
  return [...best.values()];
}
