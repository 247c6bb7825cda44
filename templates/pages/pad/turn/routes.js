// Finding where a unit can go. Every cost and limit comes from the judge's tables; none is worked out here.

/** @import { Hex } from "types/map.js" */
/** @import { Contact, Letter, MobileUnit, Pace, Route, Step } from "types/turn.js" */
import { last } from "common/lists.js";
import { data, grid } from "pad/data.js";
import { contacts, units, walks } from "pad/turn/tables.js";

/** @typedef {{reach: Map<Hex, Route>, meetings: Route[]}} Choices */

const STAY = "a"; // The kind of step that it is to stay and ram again.
const enemyHexes = new Set(units.filter((unit) => unit.enemy).map((unit) => unit.hex));
const grounds = walks.grounds.map((levels) =>
  levels.map((rows) => new Map(rows.split(" ").map((letters, number) => [grid.hexes[number], letters]))),
);

/**
 * @param {MobileUnit} unit
 * @returns {Route}
 */
export function startOfFirstMove(unit) {
  const { pace, under, rams } = unit.walk;
  return { unit, hex: unit.hex, pace, under, rams, treads: 0, stays: 0, gone: [], steps: [], ended: false };
}

/**
 * @param {Route} first
 * @returns {Route}
 */
export function startOfSecondMove(first) {
  const pace = data.phase === "second movement" ? first.pace : walks.fresh;
  return { ...first, pace, second: true, steps: [] };
}

/**
 * The kinds of step that the unit can still pay for, and its pace after each.
 * @param {Route} route
 * @returns {Record<Letter, Pace>}
 */
function affordable({ unit, second, treads, pace, ended }) {
  const points = second ? unit.walk.second : (unit.walk.points[treads] ?? 0);
  return (!ended && walks.gaits[points][pace]) || {};
}

/**
 * The hexes next to the unit, or those by which it can enter the map, with the kind of step into each.
 * @param {Route} route
 * @returns {[Hex | undefined, Letter][]}
 */
function adjacent({ unit, hex, under }) {
  if (!hex) return Object.entries(walks.gates[unit.walk.gates].entries);
  const neighbours = grid.neighbours(hex);
  const letters = grounds[unit.walk.ground][under ? 1 : 0].get(hex) ?? "";
  return [...letters].map((letter, facing) => [neighbours[facing], letter]);
}

/**
 * The route with each legal next step added.
 * @param {Route} route
 * @returns {Generator<Route>}
 */
function* onward(route) {
  const { unit, hex: here } = route;
  const paces = affordable(route);
  /** @type {(letter: Letter, step: Step, more: Partial<Route>) => Route} */
  const after = (letter, step, more) => ({
    ...route,
    pace: paces[letter],
    steps: [...route.steps, step],
    ...more,
  });
  /** @type {(hex: Hex, under: boolean) => Contact[]} */
  const waysInto = (hex, under) =>
    (contacts[unit.contacts][hex] ?? []).filter(
      (way) => way.under === under && route.rams < (way.after ?? Infinity) && (here || way.enters),
    );
  /** @type {(hex: Hex, letter: Letter, way: Contact, moved: Partial<Route>) => Route} */
  const meet = (hex, letter, way, moved) =>
    after(
      letter,
      { hex, how: way.how, word: way.word },
      {
        ...(way.enters ? moved : {}),
        label: way.label,
        ended: way.ends || (way.enters && !!moved.ended),
        rams: route.rams + way.rams,
        treads: route.treads + way.treads,
        stays: hex === here ? route.stays + 1 : 0,
        gone: [...route.gone, ...way.gone],
      },
    );
  /** @type {(hex: Hex) => boolean} */
  const held = (hex) =>
    enemyHexes.has(hex) && units.some((one) => one.enemy && one.hex === hex && !route.gone.includes(one.id));

  for (const [hex, letter] of adjacent(route)) {
    if (!hex || !paces[letter]) continue;
    const { under, halts, hazard } = walks.kinds[letter];
    const moved = { hex, under, ended: halts, hazard, label: "" };
    if (held(hex)) yield* waysInto(hex, under).map((way) => meet(hex, letter, way, moved));
    else yield after(letter, { hex }, moved);
  }
  if (!here) return;
  if (paces[STAY]) {
    // A unit that began the turn among the enemy has not used a ram to get there.
    const spare = !route.steps.length && enemyHexes.has(here) ? 1 : 0;
    const ways = waysInto(here, route.under).filter((way) => route.stays < way.stays + spare);
    yield* ways.map((way) => meet(here, STAY, way, {}));
  }
  const [edge, letter] = walks.gates[unit.walk.gates].exits[here] ?? [];
  if (letter && paces[letter]) {
    const left = { label: `Leave by the ${edge} edge`, ended: true, gone: [...route.gone, unit.id] };
    yield after(letter, { how: "off", word: `off ${edge}` }, left);
  }
}

/**
 * Goes as far along the steps as they are legal.
 * @param {Route} start
 * @param {Step[]} steps
 * @returns {Route}
 */
export function follow(start, steps = []) {
  let route = start;
  for (const { hex, how } of steps) {
    const next = [...onward(route)].find((one) => last(one.steps).hex === hex && last(one.steps).how === how);
    if (!next) break;
    route = next;
  }
  return route;
}

/**
 * The best route to each hex with no enemy on the way (`reach`), and to each way of meeting an enemy or
 * leaving the map (`meetings`). The best avoids hazards, then mines, and then spends least.
 * @param {Route} start
 * @returns {Choices}
 */
export function choices(start) {
  /** @type {Map<Hex, Route>} */
  const reach = new Map();
  /** @type {Map<string, Route>} */
  const meetings = new Map();
  /** @type {Set<string>} */
  const seen = new Set();
  /** @type {(route: Route) => boolean} */
  const mined = (route) => route.steps.slice(start.steps.length).some(({ hex }) => hex && data.marks[hex]);
  /** @type {(route: Route) => number} */
  const cost = (route) =>
    (route.hazard ? 1000 : 0) +
    (mined(route) ? 100 : 0) +
    2 * parseInt(route.pace, 10) +
    (route.ended ? 1 : 0);
  const queue = [{ cost: 0, route: start }];
  for (let head = queue.shift(); head; head = queue.sort((a, b) => a.cost - b.cost).shift()) {
    for (const route of onward(head.route)) {
      const step = last(route.steps);
      const found = step.how ? meetings : reach;
      const best = found.get(stepWord(step));
      if (!best || cost(route) < cost(best)) found.set(stepWord(step), route);
      const state = `${step.hex} ${route.under} ${route.pace} ${route.ended}`;
      if (step.how || seen.has(state)) continue;
      seen.add(state);
      queue.push({ cost: cost(route), route });
    }
  }
  if (start.hex) reach.delete(start.hex);
  return { reach, meetings: [...meetings.values()] };
}

/**
 * How a `move` order writes the step.
 * @param {Step} step
 * @returns {string}
 */
export function stepWord({ hex, word }) {
  return `${word ?? hex}`;
}
